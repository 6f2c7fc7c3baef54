// A seeded random game that makes every public call of the first release, and hashes all that they give.
// Like dice.hpp, it is never extended: a new feature pins a scene of its own.
#pragma once

#include "dice.hpp"

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>
#include <salvo/json.hpp>
#include <salvo/wire.hpp>

namespace test::pinned {

template <std::size_t N>
class Game {
public:
    /// A plain game has only straight boxes, which take the pool's fastest paths.
    Game(u64 seed, i32 size, bool extreme, bool plain, std::span<const bulletml::Program> programs)
        : dice_(seed, size, extreme), plain_(plain), rng_(Rng(seed).fork(1)),
          shots_(seed % 3 == 0 ? 1500 : 130, plain ? Options{} : Options{true, 1 + dice_.below(3), dice_.one_in(2)}),
          player_(programs, 30) {}

    u64 play() {
        bounds_ = dice_.bounds();
        for (int tick = 0; tick < 40; ++tick) {
            spawn(tick == 0 ? shots_.capacity() * 3 / 4 : dice_.below(20));
            shoot();
            if constexpr (N == 2)
                if (!plain_) play_bulletml();
            step();
            for (int edit = 0; edit < 4; ++edit) change(any_id());
            collide();
            query();
            follow_leader();
            calculate();
            use_small_pool();
            save(tick % 16 == 7);
        }
        return hash_;
    }

private:
    template <class... Values>
    void note(const Values&... values) {
        ((hash_ = mix64(hash_ ^ checksum(values))), ...);
    }
    template <class Items>
    void note_all(const Items& items) {
        for (const auto& item : items) note(item);
        note(true);
    }
    void note_bytes(std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) hash_ = mix64(hash_ ^ static_cast<u64>(byte));
    }

    Shot<N> any_shot() { return plain_ || dice_.one_in(4) ? dice_.plain_shot() : dice_.shot(); }
    ShotId any_id() { return {dice_.below(shots_.capacity() + 2), dice_.below(2)}; }

    void spawn(u32 count) {
        Motion<N> motion = dice_.motion();
        for (u32 i = 0; i < count; ++i) {
            const Shot<N> shot = any_shot();
            if (dice_.one_in(count < 200 ? 2 : 150)) motion = dice_.motion();  // a large pool gets crowds of one kind
            note(plain_ || dice_.one_in(8) ? shots_.spawn(shot) : shots_.spawn(shot, motion));
        }
    }

    void shoot() {
        if (dice_.one_in(6)) gun_.fire = dice_.fire();
        if (dice_.one_in(20)) gun_ = Emitter::with_charge(gun_.fire, dice_.below(9));
        if (dice_.one_in(30)) gun_.reset();
        if (dice_.one_in(10)) note(gun_.cancel());
        const auto aim = dice_.aim();
        const Shot<N> shot = any_shot();
        const bool trigger = !dice_.one_in(5);
        const auto motion = plain_ || dice_.one_in(2) ? std::nullopt : std::optional(dice_.motion());
        note(gun_.shoot(shots_, shot, aim, trigger, rng_, motion));

        // A callback may draw from the emitter's own Rng between two shots.
        const auto take = [&](Vec<N> vel, Vec<N> offset) { note(vel, offset, rng_.next()); };
        std::vector<Vec<N>> velocities;
        if constexpr (N == 2) {
            note(gun_.tick2(shot.pos, aim, trigger, rng_, velocities));
            gun_.volley2(shot.pos, aim, rng_, take);
        } else {
            note(gun_.tick3(shot.pos, aim, trigger, rng_, velocities));
            gun_.volley3(shot.pos, aim, rng_, take);
        }
        note(velocities, aim, gun_.tick(trigger));
        note(gun_, gun_.phase(), gun_.charge(), gun_.spin());

        if (dice_.one_in(5)) warning_.start(dice_.count(4));
        note(dice_.one_in(9) ? warning_.cancel() : warning_.tick());
        note(warning_, warning_.winding(), warning_.left(), warning_.total());
    }

    void play_bulletml() {
        if (dice_.one_in(5)) {
            const bulletml::Settings settings{dice_.speed(), dice_.fixed(1), dice_.shot(), dice_.below(3),
                                              dice_.angle()};
            const u32 program = dice_.below(3);
            pattern_ = player_.start(program, dice_.point(), settings).value_or(pattern_);
        }
        if (dice_.one_in(4)) note(player_.move(pattern_, dice_.point()));
        if (dice_.one_in(4)) note(player_.set_rank(pattern_, Fixed::ratio(dice_.below(11), 10)));
        if (dice_.one_in(12)) note(player_.stop(pattern_));
        const Vec<2> aims[] = {dice_.point(), dice_.point()};
        const bulletml::Report report = player_.tick(shots_, aims, rng_);
        note(report.fired, report.refused, report.stopped, player_.size(), player_.running(pattern_));
        note(player_.position(pattern_), player_);
        for (const bulletml::Fired& fired : player_.fired()) {
            note(fired.id, fired.handle);
            note_bytes(std::as_bytes(std::span(fired.label)));
        }
    }

    void step() {
        if (dice_.one_in(10)) bounds_ = dice_.bounds().grown(dice_.below(9) == 0 ? 5 : 0);
        const Vec<N> goals[] = {dice_.point(), {}, leader_.pos};
        note_all(shots_.step(bounds_, goals));
        note_all(shots_.ended());
        note_all(shots_.alarms());
    }

    void change(ShotId id) {
        const Shot<N> other = any_shot();
        switch (dice_.below(plain_ ? 5 : 6)) {
        case 0: note(shots_.despawn(id)); break;
        case 1: note(shots_.update(id, [&](Shot<N>& shot) { shot = other; })); break;
        case 2: note(shots_.update(id, [&](Shot<N>& shot) { shot.vel = other.vel; })); break;
        case 3: note(shots_.update(id, [&](Shot<N>& shot) { shot.pos = other.pos; })); break;
        case 4: note(shots_.spawn(other)); break;
        default: note(shots_.set_motion(id, dice_.motion())); break;
        }
        note(shots_.contains(id), shots_.get(id), shots_.motion(id), shots_.swept(id));
    }

    void collide() {
        const u32 most = dice_.one_in(20) ? 700 : dice_.one_in(2) ? 24 : 5;
        const Sweep sweep = dice_.one_in(3) ? Sweep::box : Sweep::path;
        const auto meddle = [&](ShotId id, u32 target) {
            if (dice_.one_in(8)) change(id);
            return target % 5 != 4 && most < 100;
        };
        const auto judge = [&](const Strike<N>& strike) {
            if (most < 100) note(strike);
            return meddle(strike.shot, strike.target);
        };
        const u32 way = dice_.below(7);
        if (way < 4) {
            const std::vector<Span<N>> boxes = dice_.list(most, &Dice<N>::box);
            if (way == 0 && most < 100) note_all(shots_.collide(boxes, every, sweep));
            if (way == 1) note_all(shots_.collide(boxes, meddle, sweep));
            if (way >= 2) resolve(boxes, meddle, way == 3);
        } else {
            const std::vector<Target<N>> targets = dice_.list(most, &Dice<N>::target);
            if (way == 4 && most < 100) note_all(shots_.collide(targets, every, sweep));
            if (way == 5) note_all(shots_.collide(targets, meddle, sweep));
            if (way == 6) note_all(shots_.collide(targets, judge, sweep));
        }
    }

    void resolve(const std::vector<Span<N>>& targets, auto accept, bool untidy) {
        std::vector<ShotId> ids;
        std::vector<Span<N>> swept;
        shots_.boxes(ids, swept);
        note(ids, swept);
        Overlaps<N> overlaps;
        const std::span<const Hit> found = overlaps.find(swept, targets);
        std::vector<Hit> hits(found.begin(), found.end());
        note(hits);
        if (untidy) {
            std::reverse(hits.begin(), hits.end());
            for (int i = 0; i < 9; ++i) hits.push_back({dice_.below(ids.size() + 2), dice_.below(targets.size() + 2)});
        }
        note_all(shots_.resolve(ids, hits, targets, accept));
    }

    void query() {
        const Target<N> area = dice_.target();
        note_all(shots_.within(area));
        note_all(shots_.within(area.box));
        if (dice_.one_in(8)) note_all(shots_.cancel(area));
        if (dice_.one_in(8)) note_all(shots_.cancel(dice_.box()));
        if (dice_.one_in(60)) shots_.clear();

        Shot<N> ray = dice_.shot();
        ray.vel = dice_.point();
        ray.pierce = dice_.count(60);
        std::vector<Strike<N>> strikes;
        note(cast(ray, dice_.list(200, &Dice<N>::target), strikes));
        note(cast(ray, dice_.list(400, &Dice<N>::box), strikes));
        note(strikes);

        // Headings may differ in their last bits between back ends. With this view, positions are exact.
        std::vector<Sprite<N>> sprites;
        for (const Sprite<N>& sprite : shots_.draw(sprites)) {
            for (const float coordinate : sprite.pos) hash_ = mix64(hash_ ^ static_cast<u64>(i64(coordinate)));
            hash_ ^= sprite.tag;
        }
    }

    void follow_leader() {
        if (dice_.one_in(6)) leader_.top = dice_.speed();
        if (dice_.one_in(9)) leader_.stun(dice_.below(3));
        const Slow slow{dice_.count(5), dice_.count(5), dice_.below(30)};
        note(leader_.slow(slow.num, slow.den, slow.ticks));
        if (dice_.one_in(20)) leader_.clear_effects();
        if (dice_.one_in(5)) leader_.waypoint = 0;
        note(dice_.one_in(2) ? leader_.step(dice_.point()) : leader_.walk(dice_.list(4, &Dice<N>::offset)));
        note(leader_, leader_.speed(), leader_.stunned());
        note_all(leader_.slows());

        const Facing<N> facing = dice_.one_in(2) ? Facing<N>(dice_.angle()) : Facing<N>(dice_.offset());
        Member<N> members[] = {{dice_.point(), dice_.offset(), dice_.speed()}, {dice_.point(), dice_.offset()}};
        const Vec<2> scale = dice_.template vec<2>(5);
        follow(members, leader_.pos, facing);
        note(members, members[0].slot(leader_.pos), members[1].slot_scaled(leader_.pos, scale.x, scale.y));
        follow_scaled(members, leader_.pos, scale.x, scale.y, facing);
        note(members);
    }

    void calculate() {
        const Vec<N> a = dice_.point();
        const Vec<N> b = dice_.point();
        const Vec<N> vel = dice_.offset();
        const i32 speed = dice_.speed();
        const Angle angle = dice_.angle();
        const Fixed x = dice_.fixed(1000);
        const Fixed y = dice_.fixed(3);
        const std::array<Fixed, N> gravity = dice_.fixeds(2);
        note(toward(a, b, speed), intercept(a, b, vel, speed));
        note(lob(a, b, speed, gravity), lob(a, b, speed, gravity, Loft::high));
        note(a + b, a - b, -a, a * speed, a / vel.x, a * y, sim::length(a));
        note(x + y, x - y, x * y, x / y, -x, x * speed, x / vel.x, x.round(), x.floor(), Fixed::ratio(a.x, vel.x));
        note(sim::sin(angle), sim::cos(angle), sim::atan2(a.y, a.x), sim::polar(angle, speed));
        note(sim::rotate({a.x, a.y}, angle), sim::isqrt(hash_), rng_.range(a.x, b.x));
        const Span<N> box = Span<N>::around(a, vel);
        note(box, box.empty(), box.contains(b), box.overlaps(bounds_), box.grown(vel), Target<N>::ball(a, speed));

        struct Foreign {
            double x, y;
        };
        note(to_units(Foreign{a.x / 8.0, b.x / 1024.0}, 100), from_units<Vec<N>>(a, 256));
    }

    void use_small_pool() {
        Pool pool(table_);
        const auto slot = pool.spawn({dice_.fixeds(1000), dice_.fixeds(9), dice_.below(12), dice_.below(9)});
        note(static_cast<u32>(slot.value_or(99)), pool.kill(dice_.below(20)));
        note(pool.free_slot().has_value());
        pool.advance(dice_.fixed(1), [&](std::size_t, const PoolShot<N>& shot) { note(shot); });
        for (const auto [index, shot] : pool) note(static_cast<u32>(index), shot);
        std::array<std::byte, 6 * wire_slot_size<N>> wire{};
        note(static_cast<bool>(write_wire(wire, table_)));
        note(static_cast<bool>(read_wire(wire, table_)));
        note_bytes(wire);
    }

    /// Goes on with a pool that was restored, copied or read from JSON.
    void save(bool thorough) {
        note(shots_, checksum32(shots_, rng_), shots_.size(), shots_.empty(), shots_.full(), shots_.options());
        if (dice_.one_in(5)) shots_ = Shots<N>(shots_);
        if (!thorough) return;
        note_all(shots_);
        std::vector<std::byte> bytes(snapshot_bound(shots_, gun_, rng_));
        bytes.resize(*snapshot_into(bytes, shots_, gun_, rng_));
        note_bytes(bytes);
        Shots<N> loaded(0);
        note(static_cast<bool>(restore(bytes, loaded, gun_, rng_)));
        note(loaded == shots_, first_difference(loaded, shots_).has_value(), snapshot(shots_, gun_, rng_) == bytes);
        if (shots_.capacity() < 200) {
            const std::string text = write_json(loaded);
            note_bytes(std::as_bytes(std::span(text)));
            loaded = *read_json<Shots<N>>(text);
        }
        shots_ = std::move(loaded);
    }

    Dice<N> dice_;
    bool plain_;
    Rng rng_;
    Shots<N> shots_;
    bulletml::Player player_;
    bulletml::Handle pattern_;
    Span<N> bounds_;
    Emitter gun_;
    Telegraph warning_;
    Mover<N, 3> leader_;
    std::array<PoolShot<N>, 6> table_{};
    u64 hash_ = 0;
};

/// Game `number` of 24: each kind of world, plain or not, from ordinary to extreme.
template <std::size_t N>
u64 play(u32 number, std::span<const bulletml::Program> programs) {
    constexpr i32 sizes[] = {1 << 18, 64, 5000, INT32_MAX};
    return Game<N>(100 * N + number, sizes[number % 4], number / 4 % 2 == 1, number >= 16, programs).play();
}

}  // namespace test::pinned
