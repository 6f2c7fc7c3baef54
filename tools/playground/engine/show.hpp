// One pattern playing on the field. page/cpp.ts writes these same rules as a program, so change the two together.
#pragma once

#include <salvo/bulletml.hpp>
#include <salvo/checksum.hpp>

namespace playground {

using namespace salvo;

/// What the page's JSON holds.
struct Weapon {
    Fire fire;
    Motion<2> motion;
    std::optional<u32> life;

    static constexpr auto salvo_fields() { return "fire motion? life?"; }
};

class Show {
public:
    static constexpr i32 px = 256;
    static constexpr u32 capacity = 1 << 17;

    explicit Show(const Weapon& weapon) : weapon_(weapon), gun_(weapon.fire) {}
    Show(const bulletml::Program& program, Fixed rank) : player_({&program, 1}, capacity), rank_(rank) {}

    void tick(Vec<2> pointer) {
        weapon_ ? shoot(pointer) : play(pointer);
        shots_.step(field.grown(16 * px), {pointer});
        if (weapon_ && weapon_->motion.bounces != 0) shots_.collide(walls);
        ++now_;
    }

    [[nodiscard]] u32 now() const { return now_; }
    [[nodiscard]] const std::optional<Weapon>& weapon() const { return weapon_; }
    [[nodiscard]] const Shots<2>& shots() const { return shots_; }
    [[nodiscard]] u64 sum() const { return weapon_ ? checksum(shots_, gun_, rng_) : checksum(shots_, player_, rng_); }

    /// The last limit that the pattern ran into, or "".
    [[nodiscard]] const char* warning() const { return warning_; }

    /// All that a tick changes.
    static constexpr auto salvo_fields() {
        return std::tuple("now shots gun player handle rng", &Show::now_, &Show::shots_, &Show::gun_, &Show::player_,
                          &Show::handle_, &Show::rng_);
    }

private:
    static constexpr i32 edge = 360 * px, beyond = 2 * edge;
    static constexpr Aabb field{{-edge, -edge}, {edge, edge}};
    static constexpr Target<2> walls[] = {{.box = {{-beyond, -beyond}, {-edge, beyond}}, .role = Role::wall},
                                          {.box = {{edge, -beyond}, {beyond, beyond}}, .role = Role::wall},
                                          {.box = {{-beyond, -beyond}, {beyond, -edge}}, .role = Role::wall},
                                          {.box = {{-beyond, edge}, {beyond, beyond}}, .role = Role::wall}};
    static constexpr const char* pool_is_full = "The pool is full, so new shots are refused.";

    void shoot(Vec<2> pointer) {
        const Shot<2> shot{.life = weapon_->life, .tag = now_};
        const Firing fired = weapon_->motion == Motion<2>{}
                                 ? gun_.shoot(shots_, shot, Aim2::at(pointer), true, rng_)
                                 : gun_.shoot(shots_, shot, Aim2::at(pointer), true, rng_, weapon_->motion);
        if (fired.refused != 0) warning_ = pool_is_full;
    }

    void play(Vec<2> pointer) {
        if (now_ % 120 == 0 && !player_.running(handle_))
            handle_ = player_.start(0, {}, {.scale = px, .rank = rank_, .facing = 90_deg}).value_or(handle_);
        const bulletml::Report report = player_.tick(shots_, pointer, rng_);
        for (const bulletml::Fired& fired : player_.fired())
            shots_.update(fired.id, [&](Shot<2>& shot) {
                for (const char letter : fired.label.substr(0, 8)) shot.tag += static_cast<unsigned char>(letter);
            });
        if (report.refused != 0) warning_ = pool_is_full;
        if (report.stopped != 0) warning_ = "The pattern was stopped: something loops or fires without a wait.";
    }

    std::optional<Weapon> weapon_;
    Emitter gun_;
    bulletml::Player player_;
    bulletml::Handle handle_;
    Fixed rank_;
    Shots<2> shots_{capacity, {.motion = true}};
    Rng rng_{1};
    u32 now_ = 0;
    const char* warning_ = "";
};

}  // namespace playground
