// What the workshop's routes send. `formats/forms.py` and `editing/workshop.py` explain each field.

/**
 * @typedef {object} Control
 * @property {"text" | "whole" | "number" | "flag" | "choice" | "list" | "group" | "variant"} type
 * @property {string} [key]
 * @property {string} [title]
 * @property {string} [hint]
 * @property {boolean} [required]
 * @property {any} [default]
 * @property {number} [least]
 * @property {number} [most]
 * @property {{value: any, label: string}[]} [choices]
 * @property {string} [choices_from]
 * @property {Record<string, any[]>} [when]
 * @property {boolean} [rare]
 * @property {string} [section]
 * @property {Control} [item]
 * @property {Control[]} [fields]
 * @property {string} [tag_field]
 * @property {string} [tag]
 */

/**
 * @typedef {import("../rules/inventions.js").Described} Described
 * @typedef {Record<string, any>} Definition
 * @typedef {(string | number)[]} Path
 * @typedef {{id: string, title: string, summary: string, price_field: string, form: Control, blank: Definition}} Kind
 * @typedef {{kinds: Kind[], printed: Described[]}} Menus
 * @typedef {{field: string, text: string}} Fault
 * @typedef {{label: string, values: number[], plain: boolean}} Curve
 * @typedef {{title: string, x_title: string, y_title: string, xs: string[], curves: Curve[], note: string, bars: boolean}} Graph
 * @typedef {{faults: Fault[], rule: Described | null, graphs: Graph[], choices: Record<string, [string, string][]>}} Review
 */

export {};
