// A turret duel through the C interface: a pattern file attacks, an emitter answers, and the last second is rolled
// back.
#include <salvo/salvo.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { px = 256, capacity = 2000 };
enum { at_ship = 1, at_boss = 2 };  // layers

static const char attack[] =
    "pattern main { repeat every 20 { aimed, fan 7 over random(40, 90) { fire at speed 3 } } }";
static const salvo_box screen = {{0, 0, 0}, {480 * px, 640 * px, 0}};
static const salvo_vec boss = {240 * px, 80 * px, 0}, ship = {240 * px, 560 * px, 0};

typedef struct Game {
    salvo_pool pool;
    salvo_player player;
    salvo_emitter gun;
    salvo_rng rng;
    salvo_scene scene;
    unsigned hits[2];  // on the boss, and on the ship
} Game;

static void must(salvo_status status) {
    if (status == SALVO_OK) return;
    fprintf(stderr, "%s\n", salvo_error());
    exit(1);
}

static Game start(void) {
    Game game = {0};
    salvo_program program;
    must(salvo_program_read(attack, sizeof attack - 1, NULL, 0, &program));
    salvo_pool_def def = salvo_default_pool_def();
    def.capacity = capacity;
    must(salvo_program_needs(program, &def));
    must(salvo_pool_create(&def, &game.pool));
    must(salvo_player_create(program, 256, &game.player));
    must(salvo_destroy(program));

    salvo_pattern_def how = salvo_default_pattern_def();
    how.origin = boss;
    how.scale = px;
    how.layers = at_ship;
    must(salvo_player_start(game.player, "main", &how, NULL, NULL, 0, NULL));

    salvo_fire fire = salvo_default_fire();
    fire.cost = 6;  // an attack every six ticks
    fire.speed = 9 * px;
    fire.spread = 8000;
    must(salvo_emitter_create(&fire, 0, &game.gun));
    must(salvo_rng_create(1, &game.rng));
    must(salvo_scene_create(2, &game.scene));
    return game;
}

static void tick(Game* game) {
    salvo_target targets[2] = {salvo_default_target(), salvo_default_target()};
    targets[0].pos = boss;
    targets[0].radius = 30 * px;
    targets[0].layers = at_boss;
    targets[1].pos = ship;
    targets[1].radius = 3 * px;
    targets[1].layers = at_ship;
    must(salvo_scene_set_targets(game->scene, targets, 2));

    salvo_shot shot = salvo_default_shot();
    shot.pos = ship;
    shot.layers = at_boss;
    salvo_aim aim = salvo_default_aim();
    aim.angle = -90000;
    must(salvo_pool_shoot(game->pool, game->rng, &game->gun, 1, &shot, NULL, &aim, NULL, NULL));
    must(salvo_player_tick(game->player, game->pool, game->rng, &ship, 1, NULL));
    must(salvo_pool_step(game->pool, &screen, NULL, 0));

    const salvo_strike* strikes;
    uint32_t count;
    must(salvo_pool_collide(game->pool, game->scene, &strikes, &count));
    for (uint32_t i = 0; i < count; ++i) ++game->hits[strikes[i].target];
}

int main(void) {
    if (salvo_self_test() != 0) must(SALVO_ERROR_INPUT);
    puts("the pinned scenes agree");

    Game game = start();
    const salvo_handle parts[] = {game.pool, game.player, game.gun, game.rng};
    for (int i = 0; i < 540; ++i) tick(&game);

    static char saved[1 << 16];
    size_t length;
    must(salvo_snapshot(parts, 4, saved, sizeof saved, &length));
    const Game before = game;
    uint64_t sums[2];
    for (int run = 0; run < 2; ++run) {
        game = before;
        must(salvo_restore(parts, 4, saved, length));
        for (int i = 0; i < 60; ++i) tick(&game);
        must(salvo_checksum(parts, 4, &sums[run]));
    }

    static salvo_sprite2 sprites[capacity];
    salvo_view view = salvo_default_view();
    view.scale = 1.0F / px;
    uint32_t count;
    must(salvo_pool_draw(game.pool, &view, sprites, sizeof sprites, &count));
    printf("%u hits on the boss, %u on the ship, %" PRIu32 " sprites to draw\n", game.hits[0], game.hits[1], count);
    printf("checksum %016" PRIx64 ", and %016" PRIx64 " after a rollback\n", sums[0], sums[1]);

    for (int i = 0; i < 4; ++i) must(salvo_destroy(parts[i]));
    must(salvo_destroy(game.scene));
    return sums[0] != sums[1];
}
