// Hand in takes the code as it stands in the editor, whether or not it has been run.
import { on } from "../page/dom.js";
import "./copy.js";
import { unrun } from "./drafts.js";

on("htmx:config:request", "#hand-in-dialog", (_, { detail }) => {
  for (const field of Object.entries(unrun())) detail.ctx.request.body.set(...field);
});
