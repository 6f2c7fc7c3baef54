// The tuned game's loops over every shot, written so that the compiler vectorises them. tuned_game.hpp includes this
// once for each instruction set.

SALVO_BENCH_LOOP void fly(u32 n, float side, float* __restrict x, float* __restrict y, float* __restrict hx,
                          float* __restrict hy, float* __restrict speed, const float* __restrict thrust,
                          const float* __restrict cos, const float* __restrict sin, float* __restrict life) {
    for (u32 i = 0; i < n; ++i) {
        const float dx = hx[i] * cos[i] - hy[i] * sin[i], dy = hx[i] * sin[i] + hy[i] * cos[i];
        const float sum = speed[i] + thrust[i], v = sum < 5 ? sum : 5;
        hx[i] = dx;
        hy[i] = dy;
        speed[i] = v;
        x[i] += dx * v;
        y[i] += dy * v;
        life[i] -= 1 + 1000 * float(int(x[i] < 0) | int(x[i] >= side) | int(y[i] < 0) | int(y[i] >= side));
    }
}

SALVO_BENCH_LOOP bool any_near(u32 n, const float* x, const float* y, float at, float reach) {
    int any = 0;
    for (u32 i = 0; i < n; ++i) any |= (x[i] - at) * (x[i] - at) + (y[i] - at) * (y[i] - at) < reach * reach;
    return any;
}

SALVO_BENCH_LOOP bool any_dead(u32 n, const float* life) {
    int any = 0;
    for (u32 i = 0; i < n; ++i) any |= life[i] <= 0;
    return any;
}

SALVO_BENCH_LOOP void paint(u32 n, salvo::Sprite<2>* __restrict out, const float* x, const float* y, const float* hx,
                            const float* hy, const float* speed, const float* tag) {
    for (u32 i = 0; i < n; ++i)
        out[i] = {{x[i] - 0.5F * hx[i] * speed[i], y[i] - 0.5F * hy[i] * speed[i]}, {hx[i], hy[i]}, u32(i32(tag[i]))};
}
