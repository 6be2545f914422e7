// Each module sets itself up as it loads. Those in later/ load when they are first needed.
import "./board/pointer.js";
import "./page/arrivals.js";
import "./page/keys.js";
import "./player/controls.js";
import "./player/follow.js";
import "./player/lamp.js";
