// A game as libbulletml's users write it: an array of bullets in double, each with a runner if it has actions.
#pragma once

#include <bulletml/bulletmlparser.h>
#include <bulletml/bulletmlrunner.h>

#include <bulletml/bulletmlparser-tinyxml.h>  // it does not include its own base

#include <cmath>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

namespace baseline {

inline std::unique_ptr<BulletMLParser> parse_bulletml(const std::string& path) {
    auto parser = std::make_unique<BulletMLParserTinyXML>(path.c_str());
    parser->build();
    return parser;
}

/// In pixels and degrees. The emitter is the first bullet, and is never removed.
class BulletmlGame {
public:
    struct Point {
        double x = 0, y = 0;
    };
    struct Setup {
        Point origin, aim;
        double rank = 0, random = 0;  ///< `$rand` is always this.
        bool keeps_velocity = true;   ///< Else it takes a sine and a cosine for each bullet on each tick.
    };
    struct Bullet {
        Point pos, vel, drift;
        double direction = 0, speed = 0;
        std::unique_ptr<BulletMLRunner> runner;
        unsigned serial = 0;  ///< Bullets are numbered from 1 as they are fired.
        bool vanished = false, changed = true;
    };

    BulletmlGame(BulletMLParser& parser, const Setup& setup) : setup_(setup) {
        bullets_.reserve(4096);
        bullets_.emplace_back().pos = setup.origin;
        bullets_[0].runner = std::make_unique<Runner>(&parser, *this);
    }
    BulletmlGame(const BulletmlGame&) = delete;
    BulletmlGame& operator=(const BulletmlGame&) = delete;

    [[nodiscard]] const std::vector<Bullet>& bullets() const { return bullets_; }
    [[nodiscard]] unsigned fired() const { return fired_; }

    /// A bullet that is fired joins the end of the array, and so acts in the same tick.
    void run_scripts() {
        for (acting_ = 0; acting_ < bullets_.size(); ++acting_) {
            BulletMLRunner* const runner = bullets_[acting_].runner.get();
            if (runner == nullptr) continue;
            runner->run();
            // The emitter's `isEnd` is true as soon as any one of its top actions is over.
            if (actor().vanished || (acting_ != 0 && runner->isEnd())) actor().runner.reset();
        }
        ++turn_;
    }

    /// Moves the bullets, and removes those that have vanished or whose place is not `inside(Point)`.
    void move(auto inside) {
        for (std::size_t i = 0; i < bullets_.size();) {
            Bullet& bullet = bullets_[i];
            if (bullet.changed) {
                const double angle = bullet.direction * radians;
                bullet.vel = {bullet.speed * std::sin(angle) + bullet.drift.x,
                              bullet.drift.y - bullet.speed * std::cos(angle)};
                bullet.changed = !setup_.keeps_velocity;
            }
            bullet.pos.x += bullet.vel.x;
            bullet.pos.y += bullet.vel.y;
            if (i == 0 || (!bullet.vanished && inside(bullet.pos))) {
                ++i;
            } else {
                bullet = std::move(bullets_.back());
                bullets_.pop_back();
            }
        }
    }

private:
    static constexpr double radians = std::numbers::pi / 180;

    static double wrapped(double degrees) {
        return degrees < 0 || degrees > 360 ? degrees - 360 * std::floor(degrees / 360) : degrees;
    }

    class Runner : public BulletMLRunner {
    public:
        Runner(auto* source, BulletmlGame& game) : BulletMLRunner(source), game_(game) {}

        double getBulletDirection() override { return wrapped(game_.actor().direction); }
        double getBulletSpeed() override { return game_.actor().speed; }
        double getBulletSpeedX() override { return game_.actor().drift.x; }
        double getBulletSpeedY() override { return game_.actor().drift.y; }
        double getAimDirection() override {
            const Point from = game_.actor().pos, to = game_.setup_.aim;
            return wrapped(std::atan2(to.x - from.x, from.y - to.y) / radians);
        }
        double getDefaultSpeed() override { return 1; }
        double getRank() override { return game_.setup_.rank; }
        double getRand() override { return game_.setup_.random; }
        int getTurn() override { return game_.turn_; }

        void createSimpleBullet(double direction, double speed) override { game_.fire(direction, speed); }
        void createBullet(BulletMLState* state, double direction, double speed) override {
            game_.fire(direction, speed).runner = std::make_unique<Runner>(state, game_);
        }
        void doVanish() override { game_.actor().vanished = true; }
        void doChangeDirection(double direction) override { changed().direction = direction; }
        void doChangeSpeed(double speed) override { changed().speed = speed; }
        void doAccelX(double x) override { changed().drift.x = x; }
        void doAccelY(double y) override { changed().drift.y = y; }

    private:
        Bullet& changed() {
            game_.actor().changed = true;
            return game_.actor();
        }

        BulletmlGame& game_;
    };

    Bullet& actor() { return bullets_[acting_]; }

    Bullet& fire(double direction, double speed) {
        const Point pos = actor().pos;
        Bullet& bullet = bullets_.emplace_back();
        bullet.pos = pos;
        bullet.direction = direction;
        bullet.speed = speed;
        bullet.serial = ++fired_;
        return bullet;
    }

    Setup setup_;
    std::vector<Bullet> bullets_;
    std::size_t acting_ = 0;
    unsigned fired_ = 0;
    int turn_ = 0;
};

}  // namespace baseline
