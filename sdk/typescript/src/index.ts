export * from "./client.js";
export type { Settings } from "./connection.js";
export * from "./errors.js";
export type * from "./generated.js";
export type { Message } from "./messages.js";
export * from "./middleware.js";
