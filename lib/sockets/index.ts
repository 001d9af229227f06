// Node 20 has no WebSocket. The package holds this library once, as CommonJS, for the studio and for games.

export { WebSocket, WebSocketServer } from 'ws';
