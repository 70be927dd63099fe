// Couples the sand's rigid bodies to Planck.js, a port of Box2D. Both use metres, with y down.
import * as planck from "planck";
import type { Grid, Point, Size } from "./grid.js";
import type { Kit } from "./kit.js";
import { type Box, type Motion, type Outline, type Report, SandBodies } from "./sand_bodies.js";
import type { RectWrite } from "./solver.js";

export type BodyKind = "box" | "ball";

/** Pulls a point of a body towards a cell. */
export interface Grip {
    moveTo(position: Point): void;
    release(): void;
}

interface BodySnapshot {
    readonly motion: Motion;
    readonly density: number;
    readonly boxes: readonly Box[];
}

export interface PhysicsSnapshot {
    readonly sandState: Uint8Array;
    readonly bodies: readonly BodySnapshot[];
}

interface Body {
    readonly engineBody: planck.Body;
    readonly density: number;
    boxes: readonly Box[];
}

const settings = { cellSize: 0.1, timeStep: 1 / 60, gravity: 9.8, bearingDepth: 1, minPieceCells: 12 };
const maxPieceCells = 5000;
const minBodyRadius = 2;
const friction = 0.6;

/** Of a grip, in m/s^2. */
const maxGripAcceleration = 300;

/** Takes the coordinates of a cell's corner. */
function toMetres(x: number, y: number): Point {
    return { x: x * settings.cellSize, y: y * settings.cellSize };
}

function getCellCentre({ x, y }: Point): Point {
    return toMetres(x + 0.5, y + 0.5);
}

function getMotion(id: number, body: planck.Body): Motion {
    const centre = body.getLocalCenter();
    return {
        id,
        position: body.getPosition().clone(),
        angle: body.getAngle(),
        velocity: body.getLinearVelocity().clone(),
        angularVelocity: body.getAngularVelocity(),
        mass: body.getMass(),
        // The engine gives the inertia about the body's origin.
        inertia: Math.max(body.getInertia() - body.getMass() * centre.lengthSquared(), 0),
        centreOfMass: centre.clone(),
    };
}

function replaceFixtures(body: Body, boxes: readonly Box[]): void {
    const { engineBody, density } = body;
    for (let fixture = engineBody.getFixtureList(); fixture !== null; fixture = engineBody.getFixtureList()) {
        engineBody.destroyFixture(fixture);
    }
    for (const [x, y, width, height] of boxes) {
        const half = toMetres(width / 2, height / 2);
        const shape = new planck.BoxShape(half.x, half.y, toMetres(x + width / 2, y + height / 2));
        engineBody.createFixture({ shape, density, friction });
    }
    body.boxes = boxes;
}

export class Physics {
    private readonly sand: SandBodies;
    private readonly engine = new planck.World({ gravity: { x: 0, y: settings.gravity } });
    private readonly ground = this.engine.createBody();
    private readonly bodies = new Map<number, Body>();

    /** A static body for each tile's outline, by the tile's corner. */
    private readonly tiles = new Map<string, planck.Body>();

    /** Throws if `snapshot` is damaged. */
    constructor(private readonly kit: Kit, size: Size, extractsPieces: boolean, snapshot?: PhysicsSnapshot) {
        this.sand = new SandBodies(kit, size);
        if (snapshot !== undefined) {
            this.sand.restoreState(snapshot.sandState);
            snapshot.bodies.forEach((body) => this.restoreBody(body));
        }
        this.setPieceExtraction(extractsPieces);
    }

    get hasBodies(): boolean {
        return this.bodies.size > 0;
    }

    setPieceExtraction(isEnabled: boolean): void {
        this.sand.configure({ ...settings, maxPieceCells: isEnabled ? maxPieceCells : 0 });
    }

    takeSnapshot(): PhysicsSnapshot {
        return {
            sandState: this.sand.saveState(),
            bodies: Array.from(this.bodies, ([id, { engineBody, density, boxes }]) =>
                ({ motion: getMotion(id, engineBody), density, boxes })),
        };
    }

    /** Its cells and fixtures appear at the next update. `radius` is in cells. */
    addBody(kind: BodyKind, material: number, { x, y }: Point, radius: number): void {
        const extent = Math.max(radius, minBodyRadius) * settings.cellSize;
        const corners = [[-1, -1], [1, -1], [1, 1], [-1, 1]] as const;
        const shape = kind === "ball"
            ? { material, points: [{ x: 0, y: 0 }], radius: extent }
            : { material, points: corners.map(([dx, dy]) => ({ x: dx * extent, y: dy * extent })), radius: 0 };
        this.createBody(this.sand.addBody(shape), toMetres(x, y), this.getDensity(material));
    }

    /** Undefined if no body covers the cell at `position`. */
    gripBody(position: Point): Grip | undefined {
        const target = getCellCentre(position);
        for (const { engineBody } of this.bodies.values()) {
            for (let fixture = engineBody.getFixtureList(); fixture !== null; fixture = fixture.getNext()) {
                if (fixture.testPoint(target)) {
                    return this.createGrip(engineBody, target);
                }
            }
        }
        return undefined;
    }

    /** Moves the bodies' cells, and returns the writes to `grid`. With `advancesTime`, it then steps the engine. */
    update(grid: Grid, advancesTime: boolean): readonly RectWrite[] {
        const motions = Array.from(this.bodies, ([id, { engineBody }]) => getMotion(id, engineBody));
        const { update, writes } = this.sand.updateBodies(grid, motions);
        if (update.replacesAllOutlines) {
            this.tiles.forEach((tile) => this.engine.destroyBody(tile));
            this.tiles.clear();
        }
        update.outlines.forEach((outline) => this.replaceOutline(outline));
        for (const piece of update.bodies.slice(update.bodies.length - update.pieceCount)) {
            this.createBody(piece.id, piece.position, this.computeMeanDensity(piece, grid));
        }
        update.bodies.forEach((report) => this.applyReport(report));
        if (advancesTime) {
            this.engine.step(settings.timeStep, 8, 3);
        }
        this.engine.clearForces();
        return writes;
    }

    /** The engine needs a positive mass. */
    private getDensity(material: number): number {
        return Math.max(this.kit.materials[material]?.density ?? 0, 1);
    }

    private computeMeanDensity({ position, boxes, cellCount }: Report, grid: Grid): number {
        const originX = Math.round(position.x / settings.cellSize);
        const originY = Math.round(position.y / settings.cellSize);
        let sum = 0;
        for (const [x, y, width, height] of boxes) {
            for (let row = y; row < y + height; row++) {
                const start = (originY + row) * grid.width + originX + x;
                grid.cells.subarray(start, start + width).forEach((cell) => (sum += this.getDensity(cell & 0xff)));
            }
        }
        return sum / cellCount;
    }

    private createBody(id: number, position: Point, density: number): Body {
        const body = { engineBody: this.engine.createBody({ type: "dynamic", position }), density, boxes: [] };
        this.bodies.set(id, body);
        return body;
    }

    private restoreBody({ motion, density, boxes }: BodySnapshot): void {
        const body = this.createBody(motion.id, motion.position, density);
        replaceFixtures(body, boxes);
        body.engineBody.setAngle(motion.angle);
        body.engineBody.setLinearVelocity(motion.velocity);
        body.engineBody.setAngularVelocity(motion.angularVelocity);
    }

    private createGrip(body: planck.Body, target: Point): Grip {
        const maxForce = maxGripAcceleration * body.getMass();
        const joint = new planck.MouseJoint({ maxForce }, this.ground, body, target);
        this.engine.createJoint(joint);
        return {
            moveTo: (position) => joint.setTarget(getCellCentre(position)),
            release: () => {
                // A body that has lost its last cell was destroyed with its joints.
                if (this.bodies.values().some(({ engineBody }) => engineBody === body)) {
                    this.engine.destroyJoint(joint);
                }
            },
        };
    }

    private applyReport({ id, cellCount, hasNewShape, boxes, force, torque }: Report): void {
        const body = this.bodies.get(id);
        if (body === undefined) {
            throw new Error(`The engine has no body with the id ${id}.`);
        }
        const { engineBody } = body;
        if (cellCount === 0) {
            this.engine.destroyBody(engineBody);
            this.bodies.delete(id);
            this.sand.removeBody(id);
            return;
        }
        const previousMass = engineBody.getMass();
        if (hasNewShape) {
            replaceFixtures(body, boxes);
        }
        // The forces were computed for the mass before the change of shape.
        const scale = Math.min(engineBody.getMass() / previousMass, 1);
        engineBody.applyForceToCenter({ x: scale * force.x, y: scale * force.y }, true);
        engineBody.applyTorque(scale * torque, true);
    }

    private replaceOutline({ tile, segments }: Outline): void {
        const previous = this.tiles.get(tile.join());
        if (previous !== undefined) {
            this.engine.destroyBody(previous);
        }
        const body = this.engine.createBody();
        for (const [fromX, fromY, toX, toY] of segments) {
            body.createFixture({ shape: new planck.EdgeShape(toMetres(fromX, fromY), toMetres(toX, toY)), friction });
        }
        this.tiles.set(tile.join(), body);
    }
}
