import { h } from "../../lib/dom.js";

export class Pricing {
  element = h("div");
  text = "";
  /** @param {...unknown} _ */
  constructor(..._) {}
  /** @param {...unknown} _ */
  follow(..._) {}
}
