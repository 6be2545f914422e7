// Each module sets itself up as it loads. docs/architecture.md says what each is for.
import "./controls.js";
import "./kept.js";
import "./keys.js";
import "./lamp.js";
import "./lesson.js";
import "./opening.js";
import "./pointer.js";
import "./tree.js";
