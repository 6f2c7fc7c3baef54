// Draws every shot in one call, straight from the library's draw buffer. Each is a point, not an instance of a quad,
// because a browser with no GPU is very slow at instances.
import { spriteBytes } from "./engine";
import { edge } from "./pattern";

const vertexShader = `#version 300 es
layout(location = 0) in vec4 sprite; // position and heading
layout(location = 1) in uint tag;
uniform float size, hueStep;
flat out vec2 heading;
flat out vec3 colour;

void main() {
    gl_Position = vec4(sprite.xy * vec2(1, -1) / ${edge}.0, 0, 1);
    gl_PointSize = size;
    heading = sprite.zw;

    // To and fro, from cyan through violet to amber.
    float hue = 0.47 + 0.64 * abs(2.0 * fract(float(tag) * hueStep) - 1.0);
    colour = mix(vec3(0.14, 0.2, 0.22), vec3(1), clamp(abs(mod(hue * 6.0 + vec3(0, 4, 2), 6.0) - 3.0) - 1.0, 0.0, 1.0));
}`;

const fragmentShader = `#version 300 es
precision mediump float;
uniform float glare;
flat in vec2 heading;
flat in vec3 colour;
out vec4 light;

void main() {
    vec2 spot = 8.8 * (gl_PointCoord - 0.5) * mat2(heading, -heading.y, heading.x); // x is forward
    float reach = length(spot * vec2(spot.x < 0.0 ? 0.48 : 0.92, 1));
    float halo = 1.0 - smoothstep(0.0, 2.4, reach);
    float body = 1.0 - smoothstep(0.55, 0.85, reach);
    float core = 1.0 - smoothstep(0.2, 0.6, length(spot * vec2(0.75, 1)));
    vec3 sum = min(colour * (0.36 * halo * halo + 0.75 * body) + 0.85 * core * glare, 1.0);
    light = vec4(sum, max(sum.r, max(sum.g, sum.b)));
}`;

function link(gl: WebGL2RenderingContext): WebGLProgram {
    const program = gl.createProgram();
    for (const [type, source] of [
        [gl.VERTEX_SHADER, vertexShader],
        [gl.FRAGMENT_SHADER, fragmentShader],
    ] as const) {
        const shader = gl.createShader(type);
        if (!shader) break;
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
    return program;
}

export class Renderer {
    private readonly gl: WebGL2RenderingContext;
    private program: WebGLProgram;

    constructor(readonly canvas: HTMLCanvasElement) {
        const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
        if (!gl) throw new Error("this browser has no WebGL 2, or has it turned off");
        this.gl = gl;
        this.program = this.prepare();
        canvas.addEventListener("webglcontextlost", (event) => event.preventDefault()); // asks for it back
        canvas.addEventListener("webglcontextrestored", () => (this.program = this.prepare()));
    }

    /** A BulletML shot's tag stands for its label, and any other's for the tick of its birth. */
    draw(sprites: Uint8Array, tags: "labels" | "births", pixels: number): void {
        const { gl, canvas } = this;
        if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
        const count = sprites.length / spriteBytes;
        const room = Math.min(1, Math.sqrt(1600 / Math.max(count, 1))); // shots shrink in a crowd

        gl.viewport(0, 0, pixels, pixels);
        gl.clear(gl.COLOR_BUFFER_BIT);
        gl.uniform1f(gl.getUniformLocation(this.program, "size"), (room * 20 * pixels) / edge);
        gl.uniform1f(gl.getUniformLocation(this.program, "glare"), room);
        gl.uniform1f(gl.getUniformLocation(this.program, "hueStep"), tags === "labels" ? 0.212 : 1 / 400);
        gl.bufferData(gl.ARRAY_BUFFER, sprites, gl.STREAM_DRAW);
        gl.drawArrays(gl.POINTS, 0, count);
    }

    private prepare(): WebGLProgram {
        const { gl } = this;
        const program = link(gl);
        gl.useProgram(program);
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.vertexAttribPointer(0, 4, gl.FLOAT, false, spriteBytes, 0);
        gl.vertexAttribIPointer(1, 1, gl.UNSIGNED_INT, spriteBytes, 16);
        gl.enableVertexAttribArray(0);
        gl.enableVertexAttribArray(1);
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_COLOR); // light adds up, but does not burn out
        return program;
    }
}
