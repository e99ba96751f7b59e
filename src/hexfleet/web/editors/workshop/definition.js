// A definition as the form sees it: its defaults, the fields that apply, and changes to it.

/** @typedef {import("./types.js").Control} Control */

/** @type {(one: unknown, other: unknown) => boolean} Whatever the order of their keys. */
export const alike = (one, other) => canonical(one) === canonical(other);

/** @param {unknown} data */
const canonical = (data) =>
  JSON.stringify(data ?? null, (_, value) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

/** @type {(field: Control, table: any) => any} */
export const valueIn = (field, table) => table?.[field.key ?? ""] ?? field.default;

/** @param {Control} field Whether it may have no value at all. */
export const isOptional = (field) => Boolean(field.key) && !field.required && field.default === undefined;

/** @type {(control: Control, value: any) => Control | undefined} Itself, or a variant's group for this value. */
export const groupOf = (control, value) =>
  control.type === "variant" ? control.fields?.find(({ tag }) => tag === value?.[control.tag_field ?? ""]) : control;

/** @type {(group: Control, table: any) => Control[]} */
export function fieldsThatApply({ fields = [] }, table) {
  /** @type {(field: Control) => boolean} */
  const applies = ({ when = {} }) =>
    Object.entries(when).every(([key, allowed]) => {
      const other = fields.find((each) => each.key === key);
      return other && applies(other) && allowed.some((each) => alike(each, valueIn(other, table)));
    });
  return fields.filter(applies);
}

/**
 * A value as it is sent: without its defaults, or the fields that do not apply. The draft keeps those, so that they
 * come back with the choice that hid them.
 * @type {(control: Control, value: any) => any}
 */
export function tidied(control, value) {
  const [{ item }, group] = [control, groupOf(control, value)];
  if (item && Array.isArray(value)) return value.map((each) => tidied(item, each));
  if (group?.type !== "group" || !value || typeof value !== "object") return value;
  const given = fieldsThatApply(group, value)
    .map((field) => /** @type {[Control, any]} */ ([field, tidied(field, value[field.key ?? ""])]))
    .filter(([field, own]) => own !== undefined && own !== null && !alike(own, tidied(field, field.default)));
  const tag = group.tag_field ? [[group.tag_field, group.tag]] : [];
  return Object.fromEntries([...tag, ...given.map(([{ key }, own]) => [key, own])]);
}

/** @type {(control: Control) => any} What a new entry starts as. */
export function fresh(control) {
  if (control.default !== undefined) return structuredClone(control.default);
  const { fields = [], least = 0, most = 0, item } = control;
  switch (control.type) {
    case "variant":
      return fresh(fields[0]);
    case "group": {
      const needed = fields.filter(({ required }) => required).map((field) => [field.key, fresh(field)]);
      return Object.fromEntries([...(control.tag_field ? [[control.tag_field, control.tag]] : []), ...needed]);
    }
    case "list":
      return Array.from({ length: least }, () => item && fresh(item));
    case "choice":
      return control.choices?.[0].value;
    case "flag":
      return false;
    case "text":
      return "";
    default:
      return Math.min(most, Math.max(least, 1));
  }
}

/** @param {string} text A number if it is one. Otherwise it stays as it was typed, for the server to refuse. */
export function typedNumber(text) {
  const plain = text
    .trim()
    .replace(/[−–]/, "-")
    // A comma is a decimal point, unless it might mark thousands.
    .replace(/^([+-]?\d*),(\d{0,2})$/, "$1.$2");
  return /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) && !/^[+-]?[1-9]\d{0,2}\.000$/.test(plain) ? Number(plain) : plain;
}
