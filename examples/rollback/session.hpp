// The part that a library such as GGPO or GekkoNet plays: it predicts, and rolls back when it was wrong. It reaches the
// game only through three callbacks, and knows its state only as bytes.
#pragma once

#include "link.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <span>

namespace rollback {

struct Saved {
    std::size_t size = 0;
    u32 checksum = 0;
};

struct Callbacks {
    std::size_t state_size = 0;
    std::function<Saved(std::span<std::byte> buffer)> save;
    std::function<void(std::span<const std::byte> state)> load;
    std::function<void(u32 frame, const std::array<Input, 2>& inputs)> advance;
};

class Session {
public:
    static constexpr u32 most_predicted = 8;
    static constexpr u32 frames_kept = 64;  // more than a rollback needs, so that a desync is still there to look at

    u32 rollbacks = 0;
    std::optional<u32> desync;  ///< A frame on whose state the peers disagree.

    Session(u32 side, Callbacks game) : side_(side), game_(std::move(game)) {
        for (Frame& frame : ring_) frame.buffer.resize(game_.state_size);
        save();
    }

    /// The frames played so far.
    u32 frame() const { return frame_; }
    /// Those of them that were played with no guess.
    u32 confirmed() const { return std::min(frame_, count(remote_)); }
    bool may_advance() const { return frame_ - confirmed() < most_predicted; }

    /// The state after `frame` frames, which must be among the last `frames_kept`.
    std::span<const std::byte> state(u32 frame) const {
        return std::span(ring_[frame % frames_kept].buffer).first(ring_[frame % frames_kept].saved.size);
    }
    u32 checksum(u32 frame) const { return ring_[frame % frames_kept].saved.checksum; }

    void advance(Input input) {
        local_.push_back(input);
        play();
    }

    Packet packet() const {
        return {delivered_,
                {local_.begin() + delivered_, local_.end()},
                count(remote_),
                confirmed(),
                checksum(confirmed())};
    }

    void receive(const Packet& packet) {
        delivered_ = std::max(delivered_, packet.received);
        u32 wrong = count(remote_);
        for (u32 i = count(remote_) - packet.first_frame; i < packet.inputs.size(); ++i)
            remote_.push_back(packet.inputs[i]);

        while (wrong < confirmed() && ring_[wrong % frames_kept].guess == remote_[wrong]) ++wrong;
        if (wrong < confirmed()) roll_back_to(wrong);

        const u32 checked = packet.checked_frame;
        if (checked <= confirmed() && frame_ - checked < frames_kept && checksum(checked) != packet.checksum)
            desync = checked;
    }

private:
    struct Frame {
        std::vector<std::byte> buffer;
        Saved saved;
        Input guess;  ///< The other peer's input with which it was played.
    };

    static u32 count(const std::vector<Input>& inputs) { return static_cast<u32>(inputs.size()); }

    void save() { ring_[frame_ % frames_kept].saved = game_.save(ring_[frame_ % frames_kept].buffer); }

    /// The guess is that the other player keeps doing what they last did.
    void play() {
        std::array<Input, 2> inputs;
        inputs[side_] = local_[frame_];
        if (!remote_.empty()) inputs[1 - side_] = remote_[std::min(frame_, count(remote_) - 1)];
        ring_[frame_ % frames_kept].guess = inputs[1 - side_];
        game_.advance(frame_++, inputs);
        save();
    }

    void roll_back_to(u32 frame) {
        ++rollbacks;
        game_.load(state(frame));
        for (frame_ = frame; frame_ < local_.size();) play();
    }

    u32 side_;
    Callbacks game_;
    std::array<Frame, frames_kept> ring_;
    std::vector<Input> local_, remote_;
    u32 frame_ = 0, delivered_ = 0;
};

}  // namespace rollback
