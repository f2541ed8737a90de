// What the server and the page must agree on. The page bundles this file, so it imports nothing.

export const API_ROOT = "/api/context";
export const SOCKET_PATH = "/ws/graph";
export const SOCKET_PROTOCOL = "context-graph";
/** Followed by the token in base64url. */
export const TOKEN_PROTOCOL = "bearer.";
export const MOST_PER_PAGE = 1000;
export const MAX_UPLOAD_BYTES = 100 * 1024 * 1024;
