// Takes docs/images/vscode.png, of the demo repository. Run it with `.ci/editors.sh screenshot`.

import * as path from "node:path";
import { Workbench } from "../test/workbench";

const out = path.resolve(__dirname, "../../../docs/images/vscode.png");

const settings = {
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.activityBar.location": "hidden",
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.lightbulb.enabled": "off",
  "editor.occurrencesHighlight": "off",
};

async function main(): Promise<void> {
  const code = new Workbench();
  try {
    code.repo.handoff("demo", ".");
    await code.start({ settings, width: 1060, height: 860, scale: 1.25 });
    await code.open("HANDOFF.md");
    await code.command("View: Close Primary Side Bar");
    await code.command("View: Focus Problems");
    await code.problem("evidence-stale").waitFor();
    await code.line("## Objective").click();
    await code.page.keyboard.press("Control+g");
    await code.find(".quick-input-box input").fill(":29");
    await code.page.keyboard.press("Enter");
    await code.lens("Run again").waitFor();
    await code.line("1 commit behind").waitFor();
    await code.page.mouse.move(0, 0);

    const top = (await code.find(".part.editor").boundingBox())?.y ?? 0;
    await code.page.screenshot({ path: out, clip: { x: 0, y: top, width: 1060, height: 860 - top } });
  } finally {
    await code.stop();
  }
}

void main();
