import { loadProgram } from "./program.js";

loadProgram(__dirname).run();
