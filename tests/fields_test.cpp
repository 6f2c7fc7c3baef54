// Each member in the table of fields, alone, through a pool and its saves. A new member is tested without a word here.
#include "support/test.hpp"

#include <salvo/checksum.hpp>
#include <salvo/json.hpp>

namespace {

using namespace salvo;

/// Gives a member a value that is in its range, and is not its default.
template <class T>
void vary(T& member) {
    if constexpr (requires { member.emplace(); })
        vary(member.emplace());
    else if constexpr (requires { member[1]; })
        vary(member[1]);
    else if constexpr (std::is_same_v<T, BeamRules>)
        member.warn = 3;
    else if constexpr (std::is_same_v<T, Fixed>)
        member = 0.25_fx;
    else
        member = static_cast<T>(1);
}

template <std::size_t N>
void check_saves(const Shot<N>& shot, const Motion<N>& motion, u32 version) {
    const Options options{.motion = true, .keys = 1, .trail = shot.trail, .beams = shot.beam.has_value()};
    Shots<N> pool(1, options), plain(1, options), loaded(0);
    const ShotId id = *pool.spawn(shot, motion);
    REQUIRE(plain.spawn(Shot<N>{}, Motion<N>{}));
    CHECK(pool != plain);
    CHECK(checksum(pool) != checksum(plain));
    CHECK(first_difference(pool, plain));

    // A motion gives its shot a velocity, and reads back with that and a heading.
    Motion<N> kept = *pool.motion(id);
    if (!motion.vel) kept.vel.reset();
    kept.heading = motion.heading;
    if (motion.restitution) CHECK(std::exchange(kept.bounces, 0) == UINT32_MAX);
    CHECK(kept == motion);
    if (!motion.vel) CHECK(pool.get(id) == shot);

    const std::vector<std::byte> bytes = snapshot(pool);
    CHECK(static_cast<u32>(bytes[detail::version_place]) == version);
    CHECK(bytes.size() <= snapshot_bound(pool));
    REQUIRE(restore(bytes, loaded));
    CHECK(loaded == pool);
    const Result<Shots<N>> read = read_json<Shots<N>>(write_json(pool));
    REQUIRE(read);
    CHECK(*read == pool);
    plain = pool;
    CHECK(plain == pool);
}

template <std::size_t N>
void check_each_member() {
#define SALVO_CHECK_MEMBER(whole, member, version)                                                                     \
    {                                                                                                                  \
        INFO(#whole "." #member);                                                                                      \
        Shot<N> shot;                                                                                                  \
        Motion<N> motion;                                                                                              \
        vary((whole).member);                                                                                          \
        check_saves(shot, motion, version);                                                                            \
    }
#define SALVO_CHECK_SHOT(member, version, ...) SALVO_CHECK_MEMBER(shot, member, version)
#define SALVO_CHECK_MOTION(member, version, ...) SALVO_CHECK_MEMBER(motion, member, version)
    SALVO_SHOT_FIELDS(SALVO_CHECK_SHOT, SALVO_SKIP)
    SALVO_MOTION_FIELDS(SALVO_CHECK_MOTION, SALVO_SKIP)
}

}  // namespace

TEST_CASE("each member of a shot and a motion is kept, compared and saved, in the version that added it") {
    check_each_member<2>();
    check_each_member<3>();
}
