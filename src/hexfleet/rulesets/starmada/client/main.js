export { setUp } from "./fleet-choice.js";
