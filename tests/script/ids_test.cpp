// The numbers that saves and fingerprints hold. A name may be added to a list here, but none may move.
#include "support/test.hpp"

#include <salvo/detail/bulletml/code.hpp>
#include <salvo/detail/script/words.hpp>

namespace {

namespace lang = salvo::detail::lang;
namespace bml = salvo::detail::bml;

template <class Enum>
void check_numbered_from_0(std::initializer_list<Enum> names) {
    unsigned expected = 0;
    for (const Enum name : names) CHECK(static_cast<unsigned>(name) == expected++);
}

std::string words_where(bool (*holds)(lang::Property)) {
    std::string words;
    for (salvo::u32 id = 0; id <= static_cast<salvo::u32>(lang::Property::lead); ++id)
        if (holds(static_cast<lang::Property>(id))) words += std::string(lang::property_words[id].name) + ",";
    return words;
}

}  // namespace

TEST_CASE("each property keeps its id and its rules") {
    CHECK(words_where([](lang::Property) { return true; }) ==
          "heading,radius,look,,speed,length,life,pierce,rehit,layers,harmless,pace,trail,beam,warn,grow,fade,orbit,"
          "thrust,keep,drag,min_speed,max_speed,curve,seek,pull,goal,reach,delay,gravity,wind,drift_x,drift_y,"
          "bounces,restitution,friction,edges,once,stops_at_walls,arrive,lead,");
    CHECK(words_where(lang::can_ease) == "heading,radius,,speed,length,pace,orbit,thrust,keep,drag,min_speed,"
                                         "max_speed,curve,seek,pull,gravity,wind,drift_x,drift_y,");
    CHECK(words_where([](lang::Property property) { return !lang::needs_shot(property); }) == "heading,radius,look,,");
    CHECK(words_where(lang::is_of_beam) == "beam,warn,grow,fade,stops_at_walls,");
    CHECK(words_where(lang::is_switch) == "harmless,once,stops_at_walls,arrive,lead,");
}

TEST_CASE("the pattern language's code keeps its numbers") {
    {
        using enum lang::Function;
        check_numbered_from_0({number,   local,    global,      local_item, global_item, property, heard,    x,
                               y,        age,      rank,        aim,        distance,    target_x, target_y, left,
                               right,    top,      bottom,      angle_to,   distance_to, random,   chance,   negate,
                               is_false, abs,      floor,       round,      sqrt,        sin,      cos,      wrap,
                               ease_in,  ease_out, ease_in_out, add,        subtract,    multiply, divide,   modulo,
                               less,     at_most,  more,        at_least,   equal,       unequal,  both,     either,
                               least,    most,     angle,       clamp,      mix,         item});
    }
    {
        using enum lang::Curve;
        check_numbered_from_0({linear, in, out, in_out});
    }
    {
        using enum lang::Shape;
        check_numbered_from_0(
            {same, turned, facing, aimed, toward, offset, at, flipped, ring, fan, stack, line, polygon, mirror});
    }
    {
        using enum lang::Wait;
        check_numbered_from_0({time, change, entry, edge, death, hit, wall, signal});
    }
    {
        using enum lang::Op;
        check_numbered_from_0({end,        enter,    jump,   branch, set_local, set_global, frame, pass,
                               split,      rejoin,   again,  fork,   mark,      cut,        fire,  wait,
                               wait_until, wait_for, signal, change, move,      detach,     vanish});
    }
}

TEST_CASE("BulletML's code keeps its numbers") {
    {
        using enum bml::Term::Kind;
        check_numbered_from_0({number, rank, random, parameter, negate, add, subtract, multiply, divide, remainder});
    }
    {
        using enum bml::Mode;
        check_numbered_from_0({absent, aim, absolute, relative, sequence});
    }
    {
        using enum bml::Op;
        check_numbered_from_0(
            {fire, wait, vanish, change_direction, change_speed, accel, repeat, again, call, jump, leave, pause});
    }
}
