// The loop: ticks at a fixed 60 a second, and frames as fast as the display takes them.
#pragma once

#include "hud.hpp"
#include "match.hpp"
#include "window.hpp"

#include <chrono>

namespace shmup {

class Loop {
public:
    Loop(Match& match, const Arguments& arguments)
        : match_(match), arguments_(arguments), paused_(match.by_person() && !arguments.stress) {
        if (arguments.stress) storm_.emplace();
    }

    void run() {
        double owed = 0;  // ticks that are due, and a fraction of the next
        for (Clock::time_point last = Clock::now(); !done();) {
            for (const SDL_Keycode key : Window::presses()) press(key);

            if (seconds_since(last_read_) > 0.25) {
                match_.read_files();
                last_read_ = Clock::now();
            }

            const double elapsed = seconds_since(last);
            last = Clock::now();
            blend(times_.frame, elapsed);
            owed += std::min(elapsed, 0.1) * second;  // a machine that cannot keep up slows the game down
            for (; owed >= 1 && !done(); --owed) tick();

            const auto fraction = static_cast<float>(owed);
            draw(flow_ == Flow::forward ? fraction : flow_ == Flow::backward ? 1 - fraction : 1);
            window_.present();
            if (seconds_since(last) < 0.002) SDL_Delay(2);  // there is no vsync to wait for
        }
        if (arguments_.screenshot) {
            draw(1);
            window_.save_bmp(*arguments_.screenshot);
        }
        if (storm_)
            std::printf("%" PRIu32 " shots: a tick %.2f ms, vertices %.2f ms, SDL call %.2f ms\n", storm_->shots.size(),
                        1'000 * times_.tick, 1'000 * times_.batch, 1'000 * times_.render);
    }

private:
    using Clock = std::chrono::steady_clock;
    enum class Flow { still, forward, backward };

    static double seconds_since(Clock::time_point then) {
        return std::chrono::duration<double>(Clock::now() - then).count();
    }
    static void blend(double& mean, double sample) { mean += (sample - mean) * (mean == 0 ? 1 : 0.1); }
    static void measure(double& mean, auto work) {
        const Clock::time_point start = Clock::now();
        work();
        blend(mean, seconds_since(start));
    }

    [[nodiscard]] bool done() const {
        return quit_ || ticks_ == arguments_.ticks || (match_.over() && !match_.by_person() && !storm_);
    }

    void press(SDL_Keycode key) {
        taps_.push_back(key);
        switch (key) {
        case SDLK_ESCAPE: quit_ = true; break;
        case SDLK_p: paused_ = !paused_; break;
        case SDLK_z: paused_ = false; break;
        case SDLK_RETURN:
            match_.restart();
            storm_.reset();
            paused_ = false;
            break;
        case SDLK_f:
            if (!match_.switch_fight()) break;
            storm_.reset();
            paused_ = match_.by_person();
            break;
        case SDLK_s:
            paused_ = storm_ && match_.by_person();
            storm_ = storm_ ? std::nullopt : std::make_optional<Storm>();
            times_ = {};
            break;
        default: break;
        }
    }

    /// A tap that was over between two ticks counts too.
    [[nodiscard]] bool is_down(SDL_Keycode key) const {
        return Window::held(key) || std::find(taps_.begin(), taps_.end(), key) != taps_.end();
    }

    void tick() {
        const Input keys{.left = is_down(SDLK_LEFT),
                         .right = is_down(SDLK_RIGHT),
                         .up = is_down(SDLK_UP),
                         .down = is_down(SDLK_DOWN),
                         .slow = is_down(SDLK_LSHIFT) || is_down(SDLK_RSHIFT),
                         .fire = is_down(SDLK_z),
                         .bomb = is_down(SDLK_x)};
        flow_ = Flow::still;
        if (storm_) {
            if (!paused_) {
                measure(times_.tick, [&] { storm_->tick(keys); });
                flow_ = Flow::forward;
            }
        } else if (is_down(SDLK_r)) {
            match_.rewind(2);
            if (match_.arena().ticks > 0) flow_ = Flow::backward;
        } else if (!paused_ && !match_.over()) {
            match_.advance(keys);
            flow_ = Flow::forward;
        }
        taps_.clear();
        ++ticks_;
    }

    void draw(float alpha) {
        measure(times_.batch, [&] {
            canvas_.clear();
            Painter painter{canvas_, lists_, alpha};
            if (storm_) {
                painter.draw(*storm_);
                draw_panel(canvas_, "stress test");
                draw_figures(canvas_, *storm_, times_);
            } else {
                match_.visit([&](const auto& fight) {
                    painter.draw(fight);
                    draw_overlay(fight);
                    draw_panel(canvas_, match_.label());
                    draw_figures(canvas_, fight, shot_count(fight), timed(fight));
                });
                draw_mistakes(canvas_, match_.mistakes());
                if (const std::string news = match_.reload_news(); !news.empty())
                    canvas_.centred_text({field_width / 2, field_height - 28}, 12, colours[seed], news);
            }
        });
        measure(times_.render, [&] { window_.draw(canvas_); });
    }

    void draw_overlay(const auto& fight) {
        if (flow_ == Flow::backward) {
            canvas_.box(0, {field_width, field_height}, faded(cyan, 0.2F), faded(cyan, 0.04F));
            canvas_.centred_text({field_width / 2, 24}, 18, white, "rewinding");
        } else if (paused_) {
            draw_banner(canvas_, fight.ticks == 0 ? "ready" : "paused", "press Z to play", cyan);
        } else {
            draw_news(canvas_, fight, announcement(fight));
        }
    }

    Match& match_;
    const Arguments& arguments_;
    std::optional<Storm> storm_;
    bool paused_, quit_ = false;
    Flow flow_ = Flow::still;
    u32 ticks_ = 0;
    std::vector<SDL_Keycode> taps_;
    Times times_;
    Clock::time_point last_read_ = Clock::now();

    Window window_{static_cast<int>(field_width + panel_width), static_cast<int>(field_height)};
    Canvas canvas_;
    DrawLists lists_;
};

}  // namespace shmup
