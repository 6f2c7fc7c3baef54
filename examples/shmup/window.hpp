// SDL's window, renderer and keyboard.
#pragma once

#include "canvas.hpp"

#include <memory>
#include <stdexcept>
#include <string>

namespace shmup {

class Window {
public:
    Window(int width, int height) {
        expect(SDL_Init(SDL_INIT_VIDEO) == 0, "start SDL");
        // With no display, SDL may fall back on a driver that shows nothing, and the game would wait for ever.
        const std::string_view driver = SDL_GetCurrentVideoDriver();
        if ((driver == "offscreen" || driver == "dummy") && !SDL_getenv("SDL_VIDEODRIVER"))
            throw std::runtime_error("there is no display; --no-window runs a replay or the autopilot without one");

        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
        window_.reset(SDL_CreateWindow("salvo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
        expect(window_ != nullptr, "open a window");
        renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
        expect(renderer_ != nullptr, "make a renderer");
        SDL_RenderSetLogicalSize(renderer_.get(), width, height);

        texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                         2 * Canvas::cell, Canvas::cell));
        expect(texture_ != nullptr, "make a texture");
        SDL_UpdateTexture(texture_.get(), nullptr, Canvas::texels().data(), 2 * Canvas::cell * sizeof(Colour));
        SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
    }

    /// The keys that went down since the last call. Closing the window counts as Escape.
    static std::vector<SDL_Keycode> presses() {
        std::vector<SDL_Keycode> keys;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) keys.push_back(SDLK_ESCAPE);
            if (event.type == SDL_KEYDOWN && event.key.repeat == 0) keys.push_back(event.key.keysym.sym);
        }
        return keys;
    }

    static bool held(SDL_Keycode key) { return SDL_GetKeyboardState(nullptr)[SDL_GetScancodeFromKey(key)] != 0; }

    /// The game's only draw call.
    void draw(const Canvas& canvas) {
        const std::span vertices = canvas.vertices();
        const std::span indices = canvas.indices();
        SDL_RenderClear(renderer_.get());
        expect(SDL_RenderGeometry(renderer_.get(), texture_.get(), vertices.data(), static_cast<int>(vertices.size()),
                                  indices.data(), static_cast<int>(indices.size())) == 0,
               "draw");
        SDL_RenderFlush(renderer_.get());
    }

    void present() { SDL_RenderPresent(renderer_.get()); }

    /// Saves what was drawn, and has not yet been presented.
    void save_bmp(const std::string& path) {
        int width = 0, height = 0;
        SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
        const Owned<SDL_Surface, SDL_FreeSurface> image(
            SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_BGR24));
        expect(image &&
                   SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_BGR24, image->pixels, image->pitch) ==
                       0 &&
                   SDL_SaveBMP(image.get(), path.c_str()) == 0,
               "save the screenshot");
    }

private:
    template <auto Destroy>
    struct Deleter {
        void operator()(auto* object) const { Destroy(object); }
    };
    template <class T, auto Destroy>
    using Owned = std::unique_ptr<T, Deleter<Destroy>>;

    struct Library {
        ~Library() { SDL_Quit(); }
    };

    static void expect(bool worked, const char* deed) {
        if (!worked) throw std::runtime_error(std::string("cannot ") + deed + ": " + SDL_GetError());
    }

    Library library_;
    Owned<SDL_Window, SDL_DestroyWindow> window_;
    Owned<SDL_Renderer, SDL_DestroyRenderer> renderer_;
    Owned<SDL_Texture, SDL_DestroyTexture> texture_;
};

}  // namespace shmup
