"""The small helpers in web/lib that several pages share."""

SECOND_CALLER = """async () => {
    const {stylesheet} = await import("/static/lib/dom.js");
    const href = "/static/stars/stars.css";
    stylesheet(href);
    await stylesheet(href);
    return [...document.querySelectorAll(`link[href="${href}"]`)].map(({sheet}) => sheet !== null);
}"""
FIRST_SENTENCE = """async (words) =>
    (await import("/rulesets/campaign/animation.js")).firstSentence(words)"""


def test_a_style_sheet_is_waited_for_and_a_name_does_not_end_a_caption(page):
    page.goto("/manual/frontier")
    assert page.evaluate(SECOND_CALLER) == [True]
    # A name's place is counted in code points, and the star is two units of a JavaScript string.
    words = {"text": "\U0001f31f won at St. Ives. It lost a ship.", "names": [{"start": 9, "end": 17}]}
    assert page.evaluate(FIRST_SENTENCE, words) == "\U0001f31f won at St. Ives."
