// Textures, and passes that fill one from others.
import type { Rect, Size } from "./grid.js";
import type { ShaderFile, Sources } from "./kit.js";

export type Gl = WebGL2RenderingContext;

export type Texel = "short" | "word" | "pair" | "words" | "shorts" | "colour";

/** The format on the device, and the format and type of what is uploaded. */
function getFormats(gl: Gl, texel: Texel): readonly [GLenum, GLenum, GLenum] {
    switch (texel) {
        case "short": return [gl.R16UI, gl.RED_INTEGER, gl.UNSIGNED_SHORT];
        case "word": return [gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT];
        case "pair": return [gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT];
        case "words": return [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT];
        case "shorts": return [gl.RGBA16UI, gl.RGBA_INTEGER, gl.UNSIGNED_SHORT];
        case "colour": return [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE];
    }
}

export class Texture {
    readonly handle: WebGLTexture | null;
    private framebuffer: WebGLFramebuffer | null = null;

    constructor(private readonly gl: Gl, readonly size: Size, private readonly texel: Texel, data?: ArrayBufferView) {
        const [stored, format, type] = getFormats(gl, texel);
        const filter = texel === "colour" ? gl.LINEAR : gl.NEAREST;
        this.handle = gl.createTexture();
        gl.bindTexture(gl.TEXTURE_2D, this.handle);
        gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
        gl.texImage2D(gl.TEXTURE_2D, 0, stored, size.width, size.height, 0, format, type, data ?? null);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    }

    /** Replaces the texels of `rect`, row by row. */
    write({ x, y, width, height }: Rect, data: ArrayBufferView): void {
        const gl = this.gl;
        const [, format, type] = getFormats(gl, this.texel);
        gl.bindTexture(gl.TEXTURE_2D, this.handle);
        gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, format, type, data);
    }

    /** Binds it as the draw and read framebuffer. */
    target(): void {
        const gl = this.gl;
        const isNew = this.framebuffer === null;
        this.framebuffer ??= gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
        if (isNew) {
            gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.handle, 0);
        }
        gl.viewport(0, 0, this.size.width, this.size.height);
    }

    delete(): void {
        this.gl.deleteFramebuffer(this.framebuffer);
        this.gl.deleteTexture(this.handle);
    }
}

export type Uniforms = Readonly<Record<string, Texture | Uint32Array | number | boolean | readonly [number, number]>>;

const preamble = `#version 300 es
precision highp int;
precision highp float;
precision highp sampler2D;
precision highp usampler2D;
`;

/** A fragment shader that runs once for each texel of its target. */
export class Pass {
    private readonly program: WebGLProgram | null;
    private readonly slots = new Map<string, { type: GLenum; location: WebGLUniformLocation | null }>();

    /** The files are concatenated. Throws if they do not compile. */
    constructor(private readonly gl: Gl, sources: Sources, files: readonly ShaderFile[]) {
        const program = gl.createProgram();
        this.program = program;
        if (program === null) {
            return; // The context is lost, and its event follows.
        }
        const attach = (type: GLenum, parts: readonly ShaderFile[]) => {
            const shader = gl.createShader(type);
            if (shader !== null) {
                gl.shaderSource(shader, preamble + parts.map((part) => sources.get(part)).join("\n"));
                gl.compileShader(shader);
                gl.attachShader(program, shader);
            }
            return shader;
        };
        attach(gl.VERTEX_SHADER, ["cover.vert"]);
        const fragment = attach(gl.FRAGMENT_SHADER, files);
        gl.linkProgram(program);
        if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
            const log = (fragment && gl.getShaderInfoLog(fragment)) || gl.getProgramInfoLog(program);
            throw new Error(`This browser could not compile ${files.at(-1)}: ${log}`);
        }
        const count = Number(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS));
        for (let index = 0; index < count; index++) {
            const info = gl.getActiveUniform(program, index);
            if (info !== null) {
                this.slots.set(info.name, { type: info.type, location: gl.getUniformLocation(program, info.name) });
            }
        }
    }

    run(target: Texture | "canvas", uniforms: Uniforms): void {
        const gl = this.gl;
        if (this.program === null) {
            return;
        }
        gl.useProgram(this.program);
        let unit = 0;
        for (const [name, { type, location }] of this.slots) {
            const value = uniforms[name];
            if (value instanceof Texture) {
                gl.activeTexture(gl.TEXTURE0 + unit);
                gl.bindTexture(gl.TEXTURE_2D, value.handle);
                gl.uniform1i(location, unit++);
            } else if (value !== undefined) {
                this.setValue(type, location, value);
            }
        }
        if (target === "canvas") {
            gl.bindFramebuffer(gl.FRAMEBUFFER, null);
            gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
        } else {
            target.target();
        }
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    }

    private setValue(
        type: GLenum, location: WebGLUniformLocation | null, value: Exclude<Uniforms[string], Texture>,
    ): void {
        const gl = this.gl;
        if (value instanceof Uint32Array) {
            gl.uniform1uiv(location, value);
        } else if (typeof value === "object" && type === gl.INT_VEC2) {
            gl.uniform2i(location, ...value);
        } else if (typeof value === "object") {
            gl.uniform2f(location, ...value);
        } else if (type === gl.FLOAT) {
            gl.uniform1f(location, Number(value));
        } else if (type === gl.UNSIGNED_INT) {
            gl.uniform1ui(location, Number(value));
        } else {
            gl.uniform1i(location, Number(value));
        }
    }
}
