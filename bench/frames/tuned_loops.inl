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

/// The stages of the attack in scripted_bench.cpp.
SALVO_BENCH_LOOP void play_stages(u32 n, float* __restrict x, float* __restrict y, float* __restrict hx,
                                  float* __restrict hy, float* __restrict speed, float* __restrict age,
                                  float* __restrict tag, float* __restrict life) {
    constexpr float bend_cos = 0.99996192F, bend_sin = 0.00872654F;  // of half a degree
    for (u32 i = 0; i < n; ++i) {
        const float now = age[i] += 1, curving = float(now <= 130), turning = float(now == 91);
        const auto share = [](float t) { return 0.5F * (std::abs(t) - std::abs(t - 1) + 1); };  // from 0 to 1
        const float slowed = share(now * (1.0F / 60)), sped = share((now - 90) * (1.0F / 40));
        const float v = 4 - 3.5F * slowed * (2 - slowed) + 2.5F * sped * sped;
        const float c = 1 + curving * (bend_cos - 1) - turning * (bend_cos + bend_sin);
        const float s = curving * bend_sin + turning * (bend_cos - bend_sin);
        const float dx = hx[i] * c - hy[i] * s, dy = hx[i] * s + hy[i] * c;
        hx[i] = dx;
        hy[i] = dy;
        speed[i] = v;
        tag[i] = 1 - curving;
        x[i] += dx * v;
        y[i] += dy * v;
        life[i] -= 1 + 1000 * float(int(std::abs(x[i]) > 1200) | int(std::abs(y[i]) > 1200));
    }
}

SALVO_BENCH_LOOP u32 count_near(u32 n, const float* x, const float* y, float at_y, float reach) {
    u32 count = 0;
    for (u32 i = 0; i < n; ++i) count += x[i] * x[i] + (y[i] - at_y) * (y[i] - at_y) < reach * reach;
    return count;
}
