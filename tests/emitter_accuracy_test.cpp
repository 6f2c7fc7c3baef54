// intercept, volleys and facings, against the rules in docs/ written out plainly in MPFR.
#include "support/test.hpp"

#include "support/draws.hpp"
#include "support/real.hpp"

#include <salvo/emitter.hpp>
#include <salvo/member.hpp>

#include <vector>

using namespace salvo;
using test::any_angle;
using test::any_int;
using test::any_vec;
using test::Real;

namespace {

struct Arrow {
    Real x, y, z;

    template <std::size_t N>
    static Arrow of(Vec<N> v) {
        return {v[0], v[1], N == 3 ? v[2] : 0};
    }
    const Real& operator[](std::size_t k) const { return k == 0 ? x : k == 1 ? y : z; }
};

Arrow operator+(const Arrow& a, const Arrow& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Arrow operator*(const Real& k, const Arrow& a) { return {k * a.x, k * a.y, k * a.z}; }
Real dot(const Arrow& a, const Arrow& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Arrow cross(const Arrow& a, const Arrow& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
Arrow unit(const Arrow& a) { return dot(a, a) == 0 ? Arrow{1, 0, 0} : 1 / sqrt(dot(a, a)) * a; }

struct Basis {
    Basis(const Arrow& forward, const Arrow& up) : f(unit(forward)) {
        for (const Arrow& hint : {up, Arrow{0, 0, 1}, Arrow{0, 1, 0}}) {
            s = cross(f, hint);
            if (!(dot(hint, hint) == 0) && !(dot(s, s) < dot(hint, hint) * Real::two_to(-40))) break;
        }
        s = unit(s);
        u = cross(s, f);
    }
    Arrow point(const Real& along, const Real& across, const Real& roll) const {
        return along * f + across * (cos(roll) * s + sin(roll) * u);
    }

    Arrow f, s, u;
};

/// One volley's inputs. In 3D a shot that does not lead flies along `target`.
template <std::size_t N>
struct Trial {
    Fire fire;
    Vec<N> origin{}, target{}, vel{}, up{};
    Angle angle = 0;
    bool leads = false;

    Arrow gap() const { return Arrow::of(target) + -1 * Arrow::of(origin); }

    std::optional<Real> meeting() const {
        const Arrow d = gap(), v = Arrow::of(vel);
        const Real a = dot(v, v) - Real(fire.speed) * fire.speed, b = dot(d, v), c = dot(d, d);
        if (fire.speed <= 0 || c == 0 || b * b < a * c) return {};
        if (a == 0) return b < 0 ? std::optional(-c / (2 * b)) : std::nullopt;
        std::optional<Real> least;
        for (const int sign : {-1, 1}) {
            const Real t = (sign * sqrt(b * b - a * c) - b) / a;
            if (0 < t && (!least || t < *least)) least = t;
        }
        return least;
    }

    Arrow forward() const {
        if (!leads) return N == 3 ? Arrow::of(target) : Arrow{cos(Real::radians(angle)), sin(Real::radians(angle)), 0};
        return gap() + meeting().value_or(0) * Arrow::of(vel);
    }

    void volley(Emitter& emitter, Rng& rng, auto&& out) const {
        if constexpr (N == 2) emitter.volley2(origin, leads ? Aim2::at(target, vel) : Aim2::angle(angle), rng, out);
        if constexpr (N == 3)
            emitter.volley3(origin, leads ? Aim3::at(target, vel, up) : Aim3::basis(target, up), rng, out);
    }
};

struct Place {
    Real turn, roll = 0;  // millidegrees
};

template <std::size_t N>
std::vector<Place> places(const Pattern& pattern, i64 volleys_before) {
    std::vector<Place> all;
    if (std::holds_alternative<Single>(pattern)) all.push_back({0});
    if (const auto* fan = std::get_if<Fan>(&pattern))
        for (u32 i = 0; i < fan->count; ++i)
            all.push_back({fan->count == 1 ? 0 : Real(i) * fan->arc / (fan->count - 1) - Real(fan->arc) / 2});
    if (const auto* ring = std::get_if<Ring>(&pattern))
        for (u32 i = 0; i < ring->count; ++i) all.push_back({Real(i) * full_turn / ring->count});
    if (const auto* spiral = std::get_if<Spiral>(&pattern))
        for (u32 i = 0; i < spiral->arms; ++i)
            all.push_back({volleys_before * spiral->step + Real(i) * full_turn / spiral->arms});
    if (const auto* crown = std::get_if<Crown>(&pattern))
        for (u32 i = 0; i < crown->count && (N == 3 || i < 2); ++i)
            all.push_back(N == 3 ? Place{crown->tilt, Real(i) * full_turn / crown->count}
                                 : Place{Real(crown->tilt) * (i == 0 ? 1 : -1)});
    return all;
}

Arrow flat_direction(const Arrow& f, Real turn, Angle spread, Rng& rng) {
    if (spread > 0) turn = turn + rng.below(2 * u64(spread) + 1) - spread;
    return cos(Real::radians(turn)) * f + sin(Real::radians(turn)) * Arrow{-f.y, f.x, 0};
}

Arrow deep_direction(const Basis& basis, const Place& place, Angle spread, Rng& rng) {
    const Real turn = Real::radians(place.turn);
    Arrow d = basis.point(cos(turn), sin(turn), Real::radians(place.roll));
    if (spread <= 0) return d;
    const Real r1 = (rng.next() >> 11) * Real::two_to(-53), r2 = (rng.next() >> 11) * Real::two_to(-53);
    const Real c = 1 - r1 * (1 - cos(Real::radians(spread)));
    return Basis(d, basis.u).point(c, sqrt(1 - c * c), r2 * 2 * Real::pi());
}

/// Checks some volleys of a new emitter, and gives how many components were exact halves.
template <std::size_t N>
int check_volleys(const Trial<N>& trial, bool promised, int volleys = 2) {
    CAPTURE(trial.origin, trial.target, trial.vel, trial.up, trial.angle, trial.leads, trial.fire.speed,
            trial.fire.spread, trial.fire.pattern.index());
    const Basis basis(trial.forward(), Arrow::of(trial.up));
    Emitter emitter(trial.fire);
    Rng ours(u64(trial.angle)), theirs = ours;
    int halves = 0;
    for (int volley = 0; volley < volleys; ++volley) {
        std::vector<Vec<N>> fired;
        trial.volley(emitter, ours, fired);
        const std::vector<Place> expected = places<N>(trial.fire.pattern, volley);
        REQUIRE(fired.size() == expected.size());
        for (std::size_t i = 0; i < fired.size(); ++i) {
            const Arrow exact =
                trial.fire.speed * (N == 2 ? flat_direction(basis.f, expected[i].turn, trial.fire.spread, theirs)
                                           : deep_direction(basis, expected[i], trial.fire.spread, theirs));
            for (std::size_t k = 0; k < N; ++k) {
                halves += test::is_half(exact[k]);
                if (promised ? !test::rounds_to(exact[k], fired[i][k]) : !(abs(exact[k] - fired[i][k]) < Real(3) / 2))
                    FAIL("shot " << i << ", axis " << k << ": " << fired[i][k] << " for " << exact[k].approximate());
            }
        }
    }
    REQUIRE(ours == theirs);
    return halves;
}

Pattern any_pattern(Rng& rng) {
    const auto count = u32(rng.below(13));
    const Angle angle = any_angle(rng);
    const Pattern all[] = {Single{}, Fan{count, angle}, Ring{count}, Spiral{count, angle}, Crown{count, angle}};
    return all[rng.below(5)];
}

/// Half are ordinary. The rest sit on or beside a case where something divides by zero or changes sign.
template <std::size_t N>
Trial<N> any_trial(Rng& rng, int speed_bits, int place_bits) {
    Trial<N> trial{
        .fire = {.pattern = any_pattern(rng),
                 .speed = any_int(rng, speed_bits),
                 .spread = rng.below(3) == 0 ? any_angle(rng) : 0},
        .origin = any_vec<N>(rng, place_bits),
        .target = any_vec<N>(rng, place_bits),
        .vel = any_vec<N>(rng, rng.below(2) == 0 ? speed_bits - 1 : 31),
        .up = any_vec<N>(rng),
        .angle = any_angle(rng),
        .leads = rng.below(3) != 0,
    };
    if (trial.fire.speed < 0 && rng.below(4) != 0) trial.fire.speed = ~trial.fire.speed;
    const Vec<N> nudge = any_vec<N>(rng, 1);
    const auto scaled = [](const Real& length, const Arrow& a) {
        const Arrow u = unit(a);
        return detail::make_vec<N>([&](std::size_t k) { return detail::saturate((length * u[k]).nearest()); });
    };
    switch (rng.below(10)) {
    case 0:  // the target is about as fast as the shot
        trial.vel = scaled(trial.fire.speed, Arrow::of(trial.vel)) + nudge;
        break;
    case 1:  // the shot can only just match the target's sideways speed
        trial.origin = {};
        trial.target = {any_int(rng, place_bits), nudge.y};
        trial.vel = {trial.vel.x, detail::saturate(i64{trial.fire.speed} - nudge.x)};
        break;
    case 2:  // along an axis, where halves occur
        trial.origin = trial.vel = trial.target = trial.up = {};
        trial.target[rng.below(N)] = any_int(rng, place_bits);
        break;
    case 3:  // the target flies along the line of sight
        trial.vel = scaled(any_int(rng, speed_bits), trial.gap());
        break;
    case 4:  // up is about as close to the aim as it may be
        trial.up = scaled(Real::two_to(rng.range(17, 23)), trial.forward()) + nudge;
        break;
    default: break;
    }
    return trial;
}

/// Checks the offsets, and the velocities of a stack's second layer.
template <std::size_t N>
void check_muzzles_and_stacks() {
    Rng rng(N);
    for (int i = 0; i < 2'000; ++i) {
        Trial<N> trial = any_trial<N>(rng, 22, i % 2 == 0 ? 29 : 8);
        Fire& fire = trial.fire;
        fire.muzzle = any_int(rng, 22);
        fire.stack = {2, any_int(rng, 22)};
        CAPTURE(i);

        Trial<N> earlier = trial;
        for (std::size_t k = 0; k < N && fire.speed > 0; ++k)
            earlier.target[k] =
                detail::saturate(trial.target[k] - (Real(trial.vel[k]) * fire.muzzle / fire.speed).nearest());
        const Basis basis((trial.leads && earlier.meeting() ? earlier : trial).forward(), Arrow::of(trial.up));

        Emitter emitter(fire);
        Rng theirs = rng;
        std::vector<Vec<N>> vels, offsets;
        trial.volley(emitter, rng, [&](Vec<N> vel, Vec<N> offset) {
            vels.push_back(vel);
            offsets.push_back(offset);
        });
        std::size_t shot = 0;
        for (const Place& place : places<N>(fire.pattern, 0)) {
            const Arrow d = N == 2 ? flat_direction(basis.f, place.turn, fire.spread, theirs)
                                   : deep_direction(basis, place, fire.spread, theirs);
            for (const i32 speed : {fire.speed, fire.speed + fire.stack.step}) {
                for (std::size_t k = 0; k < N; ++k)
                    REQUIRE((test::rounds_to(speed * d[k], vels.at(shot)[k]) &&
                             test::rounds_to(fire.muzzle * d[k], offsets.at(shot)[k])));
                ++shot;
            }
        }
        REQUIRE(shot == vels.size());
    }
}

template <std::size_t N>
void check_facings() {
    Rng rng(N);
    for (int i = 0; i < 4'000; ++i) {
        const Member<N> member{.offset = any_vec<N>(rng)};
        const Vec<N> leader = any_vec<N>(rng), forward = any_vec<N>(rng);
        const Vec<3> up = N == 3 && i % 2 == 0 ? any_vec<3>(rng) : Vec<3>{0, 0, 1};
        const Angle angle = any_angle(rng);
        const i32 den = any_int(rng), num = any_int(rng, i % 3 == 0 ? 31 : 4);
        CAPTURE(member.offset, leader, forward, up, angle, num, den);

        Facing<N> facing = angle;
        if constexpr (N == 2) facing = i % 2 == 0 ? forward : facing;
        if constexpr (N == 3) facing = i % 2 == 0 ? Facing<3>(forward, up) : facing;
        const Basis basis(i % 2 == 0 ? Arrow::of(forward)
                                     : Arrow{cos(Real::radians(angle)), sin(Real::radians(angle)), 0},
                          Arrow::of(up));
        const Arrow offset = (den == 0 ? 1 : Real(num) / den) * Arrow::of(member.offset);
        const Arrow exact = offset.x * basis.f + -offset.y * basis.s + offset.z * basis.u;

        const Vec<N> share = member.slot_scaled({}, num, den, facing),
                     slot = member.slot_scaled(leader, num, den, facing);
        for (std::size_t k = 0; k < N; ++k) {
            if (dot(offset, offset) < Real::two_to(66)) REQUIRE(test::rounds_to(exact[k], share[k]));
            const i32 expected = detail::saturate((leader[k] + exact[k]).nearest());
            REQUIRE(abs(Real(slot[k]) - expected) < 2 + sqrt(dot(offset, offset)) * Real::two_to(-56));
        }
    }
}

template <std::size_t N>
void check_intercepts() {
    Rng rng(N);
    int met = 0;
    for (int i = 0; i < 20'000; ++i) {
        const Trial<N> trial = any_trial<N>(rng, i % 2 == 0 ? 31 : 10, i % 3 == 0 ? 10 : 31);
        CAPTURE(trial.origin, trial.target, trial.vel, trial.fire.speed);
        const std::optional<Real> exact = trial.meeting();
        const std::optional<Fixed> time = intercept(trial.origin, trial.target, trial.vel, trial.fire.speed);
        REQUIRE(time.has_value() == exact.has_value());
        if (time && exact) REQUIRE(time->raw() == (*exact * Real::two_to(32) + Real::two_to(-200)).nearest());
        met += time.has_value();
    }
    CHECK(met > 5'000);
}

template <std::size_t N>
void check_random_volleys() {
    Rng rng(N);
    int halves = 0;
    for (int i = 0; i < 4'000; ++i) halves += check_volleys(any_trial<N>(rng, 22, i % 2 == 0 ? 29 : 8), true);
    for (int i = 0; i < 2'000; ++i) check_volleys(any_trial<N>(rng, 31, 31), N == 2);
    CHECK(halves > 50);
}

}  // namespace

TEST_CASE("intercept is the nearest Fixed over all of i32") {
    check_intercepts<2>();
    check_intercepts<3>();
}

TEST_CASE("2D volleys round correctly over all of i32") { check_random_volleys<2>(); }

TEST_CASE("3D volleys round correctly in the promised range, and are within one past it") { check_random_volleys<3>(); }

TEST_CASE("Muzzle offsets and stacked velocities round correctly") {
    check_muzzles_and_stacks<2>();
    check_muzzles_and_stacks<3>();
}

TEST_CASE("A turned slot rounds correctly, and saturates once") {
    check_facings<2>();
    check_facings<3>();
}

TEST_CASE("The largest volleys do not drift") {
    check_volleys<2>({.fire = {.pattern = Fan{max_volley, INT32_MAX}, .speed = INT32_MAX},
                      .target = {7, -3},
                      .vel = {1 << 20, 5},
                      .leads = true},
                     true, 1);
    const Fire ring{.pattern = Ring{max_volley - 4}, .speed = INT32_MAX};  // a multiple of 12, so it has halves
    CHECK(check_volleys<2>({.fire = ring}, true, 1) == 8);
}

TEST_CASE("An up that is just over or just under 2^-20 from the aim is told apart") {
    for (const i32 length : {(1 << 20) - 1, 1 << 20, (1 << 20) + 1})
        for (const bool leads : {false, true})
            for (const Pattern& pattern : {Pattern{Fan{3, 60_deg}}, Pattern{Crown{4, 90_deg}}})
                check_volleys<3>({.fire = {.pattern = pattern, .speed = (1 << 22) - 1},
                                  .target = {length, 0, 1},
                                  .up = {1, 0, 0},
                                  .leads = leads},
                                 true);
}

TEST_CASE("Spread about a shot that flies along up falls back to another axis") {
    for (const Vec<3> up : {Vec<3>{0, 0, 1}, Vec<3>{0, 1, 0}, Vec<3>{3, -4, 12}})
        for (const Angle spread : {1, 5_deg, 180_deg, 360_deg})
            check_volleys<3>({.fire = {.pattern = Crown{4, 90_deg}, .speed = 1 << 22, .spread = spread},
                              .target = {1, 0, 0},
                              .up = up},
                             true);
}
