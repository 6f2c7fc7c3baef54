// Writes a World's shots into the buffers of 2D MultiMeshes, and moves the scenes that follow them.
//
// Each look has *sheets*, which need a mesh or a texture of their own: its lasers, their ends, and each frame of its
// sprite. To sort among a game's sprites, a sheet is cut into *rows* of the screen.
#pragma once

#include "nodes.hpp"
#include "units.hpp"

#include <map>
#include <unordered_map>

namespace glue {

/// What an instance has beyond its transform: its COLOR and its INSTANCE_CUSTOM.
using Shading = std::array<float, 8>;

/// Fills one MultiMesh's buffer. The whole buffer is uploaded, so it is kept only a little longer than it must be.
class Instances {
public:
    Floats buffer;
    float y = 0;  ///< That of its node, from which its instances are measured.

    void begin(bool is_shaded, float at) {
        y = at;
        room_ = buffer.edit();
        next_ = room_.data();
        if (const std::size_t width = is_shaded ? 16 : 8; std::exchange(width_, width) != width) fit_to(0);
    }

    /// Adds a mesh whose x axis runs along a unit vector.
    void add(Vector2 at, Vector2 along, Vector2 scale, const Shading& shading) {
        if (next_ == room_.data() + room_.size() && !fit_to(count())) return;
        float* const out = std::exchange(next_, next_ + width_);
        out[0] = along.x * scale.x;
        out[1] = -along.y * scale.y;
        out[2] = 0;
        out[3] = at.x;
        out[4] = along.y * scale.x;
        out[5] = along.x * scale.y;
        out[6] = 0;
        out[7] = at.y - y;
        if (width_ != 8) std::copy(shading.begin(), shading.end(), out + 8);
    }

    /// Gives the number that were added.
    std::size_t finish() {
        if (room_.size() > (count() + count() / 2 + 2 * spare) * width_) fit_to(count());
        return count();
    }

private:
    static constexpr std::size_t spare = 32;

    std::size_t count() const { return static_cast<std::size_t>(next_ - room_.data()) / width_; }

    // Out of line, so that `add` is small enough to be inlined.
    [[gnu::noinline]] bool fit_to(std::size_t used) {
        room_ = buffer.resize((used + used / 8 + spare) * width_);
        next_ = room_.data() + std::min(used * width_, room_.size());
        return room_.size() >= (used + 1) * width_;
    }

    std::span<float> room_;
    float* next_ = nullptr;
    std::size_t width_ = 8;
};

/// A SalvoLook.
struct Look {
    i64 number = 0;  ///< What internal/painter.gd knows it by.
    /// A mesh is scaled to this many times a shot's radius, or keeps its own size if that is 0.
    float fit = 0, laser_fit = 0;
    float fade_in = 0;
    bool turns = true, round_ends = true, loops = true, has_shader = false, has_scene = false;
    std::vector<u32> frames{};  ///< The frame for each tick of age.
};

class Painter {
public:
    /// The rows that sheets are cut into. The first and the last take all that lies beyond them.
    struct Rows {
        float top = 0, height = 0;
        u32 count = 1;
    };

    void set_look(const std::string& name, Look look) { looks_[name].look = std::move(look); }

    Array unknown_looks(const World& world) const {
        Array names;
        for (const std::string& name : world.looks())
            if (!looks_.contains(name)) names.append(name);
        return names;
    }

    /// Gives three lists. The first has the look, the sheet, the index in that, the y, the count, whether it is shaded
    /// and the buffer of each MultiMesh. The second has the look and the id of each bullet that needs a scene, and the
    /// last the nodes whose bullets have ended.
    Array draw(const World& world, float alpha, const Rows& rows) {
        rows_ = rows;
        ++frame_;
        const Array meshes, unfollowed, ended;
        const salvo::View<2> view{.alpha = world.pace() == Fixed{} ? 1 : alpha, .scale = 1.0F / per_pixel};
        for (const salvo::Batch<2>& batch : world.draw(drawing_, view)) {
            const auto found =
                batch.look < world.looks().size() ? looks_.find(world.looks()[batch.look]) : looks_.end();
            if (found == looks_.end()) continue;
            Sheets& sheets = found->second;
            is_shaded_ = !batch.styles.empty() || sheets.look.fade_in > 0 || sheets.look.has_shader;
            add_shots(world, batch, sheets);
            if (!batch.lasers.empty()) add_lasers(batch, sheets);
            if (sheets.look.has_scene) move_scenes(batch, sheets.look, unfollowed);
            list_meshes(sheets, meshes);
        }
        std::erase_if(followers_, [&](const auto& entry) {
            if (entry.second.frame != frame_) ended.append(entry.second.node);
            return entry.second.frame != frame_;
        });
        return Array::row(meshes, unfollowed, ended);
    }

    void follow(i64 look, i64 shot, NodeId node) {
        const auto found = followers_.find({look, shot});
        if (found == followers_.end()) return;
        found->second.node = node;
        place(found->second);
    }

private:
    static constexpr std::size_t laser_sheet = 0, end_sheet = 1, first_frame = 2;
    static constexpr u32 unused = UINT32_MAX;
    /// In pixels. A beam that warns has no radius, and is drawn this thin.
    static constexpr float least_radius = 0.5F;

    struct Sheet {
        std::vector<Instances> meshes{};
        std::vector<u32> mesh_of_row{};  ///< Empty until it is drawn on.
        u32 used = 0;
    };

    struct Sheets {
        Look look{};
        std::vector<Sheet> all{};
    };

    struct Follower {
        NodeId node = 0;
        u64 frame = 0;
        Transform2D transform{};
    };

    Instances& mesh_at(Sheets& sheets, std::size_t index, float y) const {
        if (index >= sheets.all.size()) sheets.all.resize(index + 1);
        Sheet& sheet = sheets.all[index];
        if (sheet.mesh_of_row.empty()) sheet.mesh_of_row.assign(rows_.count, unused);
        const auto last = static_cast<float>(rows_.count - 1);
        const u32 row = rows_.count == 1 ? 0 : static_cast<u32>(std::clamp((y - rows_.top) / rows_.height, 0.0F, last));
        u32& mesh = sheet.mesh_of_row[row];
        if (mesh == unused) {
            mesh = sheet.used++;
            if (mesh == sheet.meshes.size()) sheet.meshes.emplace_back();
            sheet.meshes[mesh].begin(is_shaded_, rows_.top + (static_cast<float>(row) + 0.5F) * rows_.height);
        }
        return sheet.meshes[mesh];
    }

    static salvo::Style style_of(const salvo::Batch<2>& batch, std::size_t index) {
        return batch.styles.empty() ? salvo::Style{} : batch.styles[index];
    }

    static Shading shading_of(const Look& look, const salvo::DrawnShot<2>& shot, const salvo::Style& style) {
        const auto age = static_cast<float>(shot.age);
        const float opacity = style.color[3] * (age < look.fade_in ? age / look.fade_in : 1);
        return {style.color[0], style.color[1], style.color[2], opacity, age, opacity, style.scale, style.angle};
    }

    static Vector2 way_of(const Look& look, const salvo::DrawnShot<2>& shot, float spin) {
        const Vector2 way = look.turns ? Vector2{shot.heading[0], shot.heading[1]} : Vector2{1, 0};
        return spin == 0 ? way : way * std::cos(spin) + Vector2{-way.y, way.x} * std::sin(spin);
    }

    void add_shots(const World& world, const salvo::Batch<2>& batch, Sheets& sheets) {
        const Look& look = sheets.look;
        Instances* const only = look.frames.empty() && rows_.count == 1 ? &mesh_at(sheets, first_frame, 0) : nullptr;
        Shading shading{};
        for (std::size_t i = 0; i < batch.shots.size(); ++i) {
            const salvo::DrawnShot<2>& shot = batch.shots[i];
            Vector2 scale{1, 1};
            float spin = 0;
            if (look.fit != 0) {
                scale.x = scale.y = std::max(shot.radius, least_radius) * look.fit;
                // A beam's sprite marks only its origin.
                if (shot.length != 0 && (shot.laser == 0 || !world.get(shot.id).value_or(salvo::Shot<2>{}).beam))
                    scale.x += shot.length / 2 * look.fit;
            }
            if (is_shaded_) {
                const salvo::Style style = style_of(batch, i);
                shading = shading_of(look, shot, style);
                scale = scale * style.scale;
                spin = style.angle;
            }
            Instances& mesh =
                only != nullptr ? *only : mesh_at(sheets, first_frame + frame_of(look, shot.age), shot.pos[1]);
            mesh.add({shot.pos[0], shot.pos[1]}, way_of(look, shot, spin), scale, shading);
        }
    }

    static std::size_t frame_of(const Look& look, u32 age) {
        if (look.frames.empty()) return 0;
        const std::size_t tick = age - (age != 0);  // a bullet is first seen at the age of 1
        return look.frames[look.loops ? tick % look.frames.size() : std::min(tick, look.frames.size() - 1)];
    }

    void add_lasers(const salvo::Batch<2>& batch, Sheets& sheets) {
        const Look& look = sheets.look;
        shot_in_slot_.clear();
        for (std::size_t i = 0; is_shaded_ && i < batch.shots.size(); ++i)
            if (batch.shots[i].laser != 0) shot_in_slot_[batch.shots[i].id.index] = i;
        ShotId last{};
        Shading shading{};
        float zoom = 1;
        for (const salvo::LaserSegment<2>& segment : batch.lasers) {
            if (is_shaded_ && std::exchange(last, segment.id) != segment.id) {
                const std::size_t shot = shot_in_slot_[segment.id.index];
                shading = shading_of(look, batch.shots[shot], style_of(batch, shot));
                zoom = style_of(batch, shot).scale;
            }
            const Vector2 from{segment.from[0], segment.from[1]}, to{segment.to[0], segment.to[1]};
            const float length = length_of(to - from);
            if (length == 0) continue;
            const Vector2 way = (to - from) * (1 / length), middle = (from + to) * 0.5F;
            const float width = std::max(segment.radius, least_radius) * look.laser_fit * zoom;
            mesh_at(sheets, laser_sheet, middle.y).add(middle, way, {length / 2, width}, shading);
            if (!look.round_ends) continue;
            if (segment.start == 0) mesh_at(sheets, end_sheet, middle.y).add(from, way * -1, {width, width}, shading);
            if (segment.end == 1) mesh_at(sheets, end_sheet, middle.y).add(to, way, {width, width}, shading);
        }
    }

    void list_meshes(Sheets& sheets, const Array& out) const {
        for (std::size_t index = 0; index < sheets.all.size(); ++index) {
            Sheet& sheet = sheets.all[index];
            for (u32 i = 0; i < sheet.used; ++i) {
                Instances& mesh = sheet.meshes[i];
                const std::size_t count = mesh.finish();
                out.append(Array::row(sheets.look.number, index, i, mesh.y, count, is_shaded_, mesh.buffer));
            }
            sheet.used = 0;
            sheet.mesh_of_row.clear();
        }
    }

    void move_scenes(const salvo::Batch<2>& batch, const Look& look, const Array& unfollowed) {
        for (std::size_t i = 0; i < batch.shots.size(); ++i) {
            const salvo::DrawnShot<2>& shot = batch.shots[i];
            const salvo::Style style = style_of(batch, i);
            const Vector2 way = way_of(look, shot, style.angle) * std::max(style.scale, 1e-3F);
            const auto [entry, is_new] = followers_.try_emplace({look.number, number_of(shot.id)});
            entry->second.frame = frame_;
            entry->second.transform = {way, {-way.y, way.x}, {shot.pos[0], shot.pos[1]}};
            is_new ? unfollowed.append(Array::row(look.number, number_of(shot.id))) : place(entry->second);
        }
    }

    static void place(const Follower& follower) {
        if (const Object node = object_of(follower.node); is_node_2d(node))
            tell(node, methods.set_transform, follower.transform);
    }

    salvo::Drawing<2> drawing_;
    std::unordered_map<std::string, Sheets> looks_;
    std::map<std::pair<i64, i64>, Follower> followers_;  ///< By look and bullet.
    std::unordered_map<u32, std::size_t> shot_in_slot_;
    Rows rows_;
    u64 frame_ = 0;
    bool is_shaded_ = false;
};

}  // namespace glue
