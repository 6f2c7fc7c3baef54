// What the page calls, through page/engine.ts. A pointer that is handed out lasts until the next call.

// A pattern may ask for too much. The library then carries on within its limit, and the page says which it was.
static const char* broken_limit = nullptr;
#define SALVO_ASSERT(condition, message) ((condition) ? void() : void(broken_limit = (message)))

#include "history.hpp"
#include "show.hpp"

#include <salvo/json.hpp>

#define SALVO_EXPORT extern "C" [[gnu::used]]

namespace {

using namespace playground;

std::optional<Show> show;
History history;
std::string input, output;
std::vector<Sprite<2>> sprites;

const char* say(std::string text) { return (output = std::move(text)).c_str(); }

template <class... Pattern>
void begin(const Pattern&... pattern) {
    broken_limit = nullptr;
    history = {};
    history.note(show.emplace(pattern...));
}

}  // namespace

/// Room for the text that the next `load_*` reads.
SALVO_EXPORT char* text_room(u32 bytes) {
    input.resize(bytes);
    return input.data();
}

/// These give "" and begin at tick 0, or give the mistake and leave the show as it was.
SALVO_EXPORT const char* load_json() {
    const Result<Weapon> weapon = read_json<Weapon>(input);
    if (weapon) begin(*weapon);
    return say(weapon.error().message);
}
SALVO_EXPORT const char* load_bulletml(i32 rank_percent) {
    const Result<bulletml::Program> program = bulletml::read(input);
    if (program) begin(*program, Fixed::ratio(rank_percent, 100));
    return say(program.error().message);
}

/// The weapon that is playing as strict JSON, or "null" for BulletML.
SALVO_EXPORT const char* weapon_json() { return say(write_json(show->weapon())); }

SALVO_EXPORT void tick(i32 x, i32 y) { show->tick(Vec<2>{x, y} * Show::px); }
SALVO_EXPORT u32 now() { return show->now(); }

SALVO_EXPORT void note() { history.note(*show); }
SALVO_EXPORT void approach(u32 when) { history.approach(*show, when); }
SALVO_EXPORT void forget_after(u32 when) { history.forget_after(when); }

SALVO_EXPORT u32 live() { return show->shots().size(); }
SALVO_EXPORT const Sprite<2>* draw(float alpha) {
    return show->shots().draw(sprites, {.alpha = alpha, .scale = 1.0F / Show::px}).data();
}

SALVO_EXPORT const char* sum() { return say(std::to_string(show->sum())); }
SALVO_EXPORT const char* warning() { return broken_limit ? broken_limit : show->warning(); }
