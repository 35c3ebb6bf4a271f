// A bundle of its own, as it is large and only the map needs it.

export { instance } from "@viz-js/viz";
