// Changing the page's address without adding to the history.

/** @param {URL | string} address The history's state is kept, since drafts are found by it. */
export const replaceAddress = (address) => history.replaceState(history.state, "", address);

/** Take a token out of the address, once it has been read. */
export const dropFragment = () => replaceAddress(location.pathname);
