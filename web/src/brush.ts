// Turns the mouse, pens and fingers into strokes, and into grips on rigid bodies.
import { getViewport, type Point } from "./grid.js";
import type { Material } from "./kit.js";
import type { BodyKind, Grip } from "./physics.js";
import type { World } from "./world.js";

const sprayPercent = 40;
const rightButton = 2;

/** How far outside the field a stroke may reach, in cells. Prevents overflow in the shader. */
const overhang = 64;

type ClientPoint = Pick<PointerEvent, "clientX" | "clientY">;

interface Contact {
    position: Point;
    readonly erases: boolean;
    /** If set, it drags a body and does not paint. */
    readonly grip: Grip | undefined;
}

/** Dispatches "strokestart" before the first pointer paints, and "strokeend" when the last is released. */
export class Brush extends EventTarget {
    material = 0;
    radius = 0;

    /** The kind of body that a press adds. Undefined paints. */
    bodyKind: BodyKind | undefined;

    /** The solid of a new body. */
    bodyMaterial = 0;

    /** The materials that strokes leave as they are. Undefined lets each material decide. */
    excluded: readonly number[] | undefined;

    private readonly contacts = new Map<number, Contact>();

    /** The centre of the outline, in client coordinates. Undefined hides the outline. */
    private pointer: ClientPoint | undefined;

    constructor(
        private readonly canvas: HTMLCanvasElement,
        private readonly world: World,
        private readonly materials: readonly Material[],
    ) {
        super();
        canvas.addEventListener("pointerdown", (event) => this.press(event));
        canvas.addEventListener("pointermove", (event) => this.move(event));
        canvas.addEventListener("pointerup", (event) => this.release(event));
        canvas.addEventListener("pointercancel", (event) => this.release(event));
        canvas.addEventListener("pointerleave", () => (this.pointer = undefined));
        canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    }

    /** Continues the stroke of every pressed pointer. */
    pour(): void {
        this.contacts.forEach((contact) => this.moveContact(contact, contact.position));
    }

    /** Ends the strokes in progress, whose cell coordinates belong to a field that was replaced. */
    cancelStrokes(): void {
        this.contacts.forEach((contact) => contact.grip?.release());
        this.contacts.clear();
    }

    /** Shows the outline at the centre of the canvas, for a user who is sizing the brush. */
    setPreview(isVisible: boolean): void {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        this.pointer = isVisible ? { clientX: left + width / 2, clientY: top + height / 2 } : undefined;
    }

    /** Gives `outline` the position and diameter of the cells that a click would paint. */
    updateOutline(outline: HTMLElement): void {
        const cell = this.pointer && this.getCellAt(this.pointer);
        const { width, height } = this.world.size;
        outline.hidden = cell === undefined ||
            Math.max(-cell.x, -cell.y, cell.x - width, cell.y - height) > this.radius;
        outline.classList.toggle("square", this.bodyKind === "box");
        if (cell !== undefined) {
            const area = getViewport(this.world.size, this.canvas.getBoundingClientRect());
            const cellPixels = area.width / width;
            outline.style.left = `${area.x + (cell.x + 0.5) * cellPixels}px`;
            outline.style.top = `${area.y + ((cell.y + 0.5) * area.height) / height}px`;
            outline.style.width = `${(2 * this.radius + 1) * cellPixels}px`;
        }
    }

    private release(event: PointerEvent): void {
        this.contacts.get(event.pointerId)?.grip?.release();
        if (this.contacts.delete(event.pointerId) && this.contacts.size === 0) {
            this.dispatchEvent(new Event("strokeend"));
        }
    }

    private press(event: PointerEvent): void {
        this.pointer = event;
        if (this.contacts.size === 0) {
            this.dispatchEvent(new Event("strokestart"));
        }
        this.canvas.setPointerCapture(event.pointerId);
        const position = this.getCellAt(event);
        const erases = event.button === rightButton;
        const bodyKind = erases ? undefined : this.bodyKind;
        const grip = bodyKind && this.world.gripBody(position, bodyKind, this.bodyMaterial, this.radius);
        if (bodyKind === undefined || grip !== undefined) {
            const contact = { position, erases, grip };
            this.contacts.set(event.pointerId, contact);
            this.moveContact(contact, position);
        }
    }

    private move(event: PointerEvent): void {
        this.pointer = event;
        const contact = this.contacts.get(event.pointerId);
        if (contact !== undefined) {
            this.moveContact(contact, this.getCellAt(event));
        }
    }

    private moveContact(contact: Contact, to: Point): void {
        if (contact.grip === undefined) {
            this.paint(contact, to);
        } else {
            contact.grip.moveTo(to);
        }
        contact.position = to;
    }

    /** Without a filter, solids and the eraser replace what is there, and the rest are sprayed into empty cells. */
    private paint(contact: Contact, to: Point): void {
        const { radius, excluded } = this;
        const material = contact.erases ? 0 : this.material;
        const isLoose = excluded === undefined && material !== 0 && !this.materials[material]?.isSolid;
        const percent = isLoose && radius > 0 ? sprayPercent : 100;
        this.world.paint({ material, from: contact.position, to, radius, percent, onlyEmpty: isLoose, excluded });
    }

    private getCellAt(event: ClientPoint): Point {
        const screen = this.canvas.getBoundingClientRect();
        const field = this.world.size;
        const area = getViewport(field, screen);
        const cellAt = (share: number, cells: number) =>
            Math.min(Math.max(Math.floor(share * cells), -overhang), cells + overhang);
        return {
            x: cellAt((event.clientX - screen.left - area.x) / area.width, field.width),
            y: cellAt((event.clientY - screen.top - area.y) / area.height, field.height),
        };
    }
}
