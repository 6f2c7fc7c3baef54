// The entry point. It registers the calls as the static methods of one class, which only the addon's scripts use.
#include "calls.hpp"
#include "draw.hpp"

#include <array>
#include <utility>

namespace glue {
namespace {

constexpr const char* class_name = "SalvoNative";
GDExtensionClassLibraryPtr library = nullptr;

template <auto function>
struct Method;

template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct Method<function> {
    static void add(const char* name) {
        StringName method(name), no_name(""), argument_name("value");
        String no_hint("");
        const auto described = [&](GDExtensionVariantType type) {
            return GDExtensionPropertyInfo{type, argument_name.ptr(), no_name.ptr(), 0, no_hint.ptr(), 0};
        };
        GDExtensionPropertyInfo result = described(type_of<Result>);
        std::array<GDExtensionPropertyInfo, count> arguments{described(type_of<std::decay_t<Parameters>>)...};
        std::array<GDExtensionClassMethodArgumentMetadata, count> metadata{};

        GDExtensionClassMethodInfo info{};
        info.name = method.ptr();
        info.method_userdata = const_cast<char*>(name);
        info.call_func = call;
        // Godot always passes Variants to a vararg method, so this is the only way in. GDScript still checks the types.
        info.method_flags = GDEXTENSION_METHOD_FLAG_STATIC | GDEXTENSION_METHOD_FLAG_VARARG;
        info.has_return_value = !std::is_void_v<Result>;
        info.return_value_info = &result;
        info.argument_count = count;
        info.arguments_info = arguments.data();
        info.arguments_metadata = metadata.data();
        const auto add_method =
            SALVO_GODOT(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method);
        add_method(library, StringName(class_name).ptr(), &info);
    }

private:
    static constexpr u32 count = sizeof...(Parameters);

    template <std::size_t... index>
    static Result apply([[maybe_unused]] const GDExtensionConstVariantPtr* arguments, std::index_sequence<index...>) {
        return function(Variant::copy_of(arguments[index]).template as<std::decay_t<Parameters>>()...);
    }

    static void call(void* name, GDExtensionClassInstancePtr, const GDExtensionConstVariantPtr* arguments,
                     GDExtensionInt given, GDExtensionVariantPtr result, GDExtensionCallError*) noexcept {
        try {
            if (given != count) throw std::invalid_argument("the number of arguments is wrong");
            if constexpr (std::is_void_v<Result>)
                apply(arguments, std::make_index_sequence<count>());
            else
                Variant::of(apply(arguments, std::make_index_sequence<count>())).copy_to(result);
        } catch (const std::exception& failure) {
            SALVO_GODOT(PrintError, print_error)(failure.what(), static_cast<const char*>(name), "salvo", 0, false);
            Variant::empty(type_of<Result>).copy_to(result);
        }
    }
};

void add_methods() {
#define SALVO_METHOD(name) Method<name>::add(#name)
    SALVO_METHOD(error);
    SALVO_METHOD(destroy);
    SALVO_METHOD(rng_create);
    SALVO_METHOD(scene_create);
    SALVO_METHOD(scene_set_targets);
    SALVO_METHOD(scene_set_tiles);
    SALVO_METHOD(scene_scroll);
    SALVO_METHOD(scene_cell);
    SALVO_METHOD(scene_nearest);
    SALVO_METHOD(program_read);
    SALVO_METHOD(program_names);
    SALVO_METHOD(program_parameters);
    SALVO_METHOD(program_has_beams);
    SALVO_METHOD(pool_create);
    SALVO_METHOD(pool_size);
    SALVO_METHOD(pool_has);
    SALVO_METHOD(pool_step);
    SALVO_METHOD(pool_step_in);
    SALVO_METHOD(pool_collide);
    SALVO_METHOD(pool_cancel);
    SALVO_METHOD(pool_draw);
    SALVO_METHOD(player_create);
    SALVO_METHOD(player_start);
    SALVO_METHOD(player_stop);
    SALVO_METHOD(player_running);
    SALVO_METHOD(player_position);
    SALVO_METHOD(player_move);
    SALVO_METHOD(player_set_field);
    SALVO_METHOD(player_set_rank);
    SALVO_METHOD(player_set_parameter);
    SALVO_METHOD(player_signal);
    SALVO_METHOD(player_tick);
    SALVO_METHOD(player_sent_signals);
    SALVO_METHOD(player_report_strikes);
    SALVO_METHOD(snapshot);
    SALVO_METHOD(restore);
    SALVO_METHOD(checksum);
#undef SALVO_METHOD
}

void add_class(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    GDExtensionClassCreationInfo5 info{};
    info.is_abstract = true;
    info.is_exposed = true;
    const auto add = SALVO_GODOT(ClassdbRegisterExtensionClass5, classdb_register_extension_class5);
    add(library, StringName(class_name).ptr(), StringName("Object").ptr(), &info);
    add_methods();
}

void remove_class(void*, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    const auto remove = SALVO_GODOT(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class);
    remove(library, StringName(class_name).ptr());
}

}  // namespace
}  // namespace glue

#ifdef _WIN32
#define SALVO_ENTRY __declspec(dllexport)
#else
#define SALVO_ENTRY __attribute__((visibility("default")))
#endif

extern "C" SALVO_ENTRY GDExtensionBool salvo_godot_init(GDExtensionInterfaceGetProcAddress find,
                                                        GDExtensionClassLibraryPtr library,
                                                        GDExtensionInitialization* initialization) {
    glue::find_in_godot = find;
    glue::library = library;
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, nullptr, glue::add_class, glue::remove_class};
    return true;
}
