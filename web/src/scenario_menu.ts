// The scenario menu. Arrow keys only move the focus; a click, Enter or Space selects.
import type { Scenario } from "./kit.js";
import { page } from "./page.js";

export function createScenarioMenu(scenarios: readonly Scenario[], onSelect: (name: string) => void): void {
    const items = scenarios.map(({ name, description }, index) => {
        const item = Object.assign(document.createElement("button"), {
            value: name, textContent: name, role: "menuitem", tabIndex: -1, autofocus: index === 0,
        });
        item.append(Object.assign(document.createElement("small"), { textContent: description }));
        item.addEventListener("click", () => {
            page.scenarioMenu.hidePopover();
            onSelect(name);
        });
        return item;
    });
    page.scenarioMenu.append(...items);
    page.scenario.hidden = items.length === 0;

    page.scenario.addEventListener("keydown", (event) => {
        if (event.key === "ArrowDown" || event.key === "ArrowUp") {
            page.scenarioMenu.showPopover();
        }
    });
    page.scenarioMenu.addEventListener("keydown", (event) => {
        const index = items.findIndex((item) => item === event.target);
        const nextIndex = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
        if (nextIndex !== undefined) {
            event.preventDefault();
            items.at(nextIndex % items.length)?.focus();
        } else if (event.key === "Tab") {
            page.scenarioMenu.hidePopover();
        }
    });
}
