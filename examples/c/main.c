// A turret duel through the C interface: a pattern file attacks, an emitter answers, and the last second is rolled
// back.
#include <salvo/salvo.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { px = 256, capacity = 2000 };

static const char attack[] =
    "pattern main { repeat every 20 { aimed, fan 7 over random(40, 90) { fire at speed 3 } } }";
static const salvo_vec boss_pos = {240 * px, 80 * px, 0}, ship_pos = {240 * px, 560 * px, 0};

typedef struct Game {
    salvo_world world;
    salvo_emitter gun;
    salvo_body_id boss, ship;
    unsigned hits[2];  // on the boss, and on the ship
} Game;

static void must(salvo_status status) {
    if (status == SALVO_OK) return;
    fprintf(stderr, "%s\n", salvo_error());
    exit(1);
}

static salvo_body_id add_ball(salvo_world world, salvo_vec pos, int32_t radius) {
    salvo_target ball = salvo_default_target();
    ball.pos = pos;
    ball.radius = radius;
    salvo_body_id body;
    must(salvo_world_add(world, &ball, 1, NULL, &body));
    return body;
}

static Game start(void) {
    Game game = {0};
    salvo_world_def def = salvo_default_world_def();
    def.capacity = capacity;
    def.bounds.max = (salvo_vec){480 * px, 640 * px, 0};
    must(salvo_world_create(&def, &game.world));
    game.boss = add_ball(game.world, boss_pos, 30 * px);
    game.ship = add_ball(game.world, ship_pos, 3 * px);

    salvo_program program;
    must(salvo_program_read(attack, sizeof attack - 1, NULL, 0, &program));
    salvo_play_def how = salvo_default_play_def();
    how.body = game.boss;
    must(salvo_world_play(game.world, program, "main", NULL, &how, NULL, NULL, 0, NULL));
    must(salvo_destroy(program));

    salvo_fire fire = salvo_default_fire();
    fire.cost = 6;  // an attack every six ticks
    fire.speed = 9 * px;
    fire.spread = 8000;
    must(salvo_emitter_create(&fire, 0, &game.gun));
    return game;
}

static void tick(Game* game) {
    salvo_shot shot = salvo_default_shot();
    shot.pos = ship_pos;
    shot.owner = game->ship;
    salvo_aim aim = salvo_default_aim();
    aim.angle = -90000;
    must(salvo_world_shoot(game->world, &game->gun, 1, &shot, NULL, &aim, NULL, NULL));

    salvo_events events = salvo_default_events();
    must(salvo_world_tick(game->world, &events));
    for (uint32_t i = 0; i < events.strike_count; ++i) ++game->hits[events.strikes[i].body == game->ship];
}

int main(void) {
    must(salvo_self_test());
    puts("the pinned scenes agree");

    Game game = start();
    const salvo_handle parts[] = {game.world, game.gun};
    for (int i = 0; i < 540; ++i) tick(&game);

    static char saved[1 << 16];
    size_t length;
    must(salvo_snapshot(parts, 2, saved, sizeof saved, &length));
    const Game before = game;
    uint64_t sums[2];
    for (int run = 0; run < 2; ++run) {
        game = before;
        must(salvo_restore(parts, 2, saved, length));
        for (int i = 0; i < 60; ++i) tick(&game);
        must(salvo_checksum(parts, 2, &sums[run]));
    }

    static salvo_sprite2 sprites[capacity];
    salvo_view view = salvo_default_view();
    view.scale = 1.0F / px;
    uint32_t count;
    must(salvo_world_draw(game.world, &view, sprites, sizeof sprites, &count));
    printf("%u hits on the boss, %u on the ship, %" PRIu32 " sprites to draw\n", game.hits[0], game.hits[1], count);
    printf("checksum %016" PRIx64 ", and %016" PRIx64 " after a rollback\n", sums[0], sums[1]);

    for (int i = 0; i < 2; ++i) must(salvo_destroy(parts[i]));
    return sums[0] != sums[1];
}
