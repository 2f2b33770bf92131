#pragma once

#include "converters/quake3/game_data.h"
#include "formats/base/value.h"

// What `check` and `info` say about shader scripts and maps.
namespace ogrecook::quake3 {

// Checks any number of files, on any threads, reading the resources' shader scripts once.
class Checker {
public:
    explicit Checker(const Resources& resources) : resources_(resources) {}

    // Whether the name is that of a .shader or a .bsp.
    static bool checks(std::string_view file);

    // For a script: syntax, missing images, and shaders that another definition overrides. For a map: all that
    // cooking it would report, without decoding its images. Returns the paths of the images in use.
    std::vector<std::string> check(const Blob& contents, const std::string& file, Diagnostics& diagnostics);

private:
    const ShaderLibrary& libraryOf(std::string_view folder);
    void checkScript(std::span<const Shader> shaders, Diagnostics& diagnostics);
    std::vector<std::string> checkMap(ByteSpan bytes, const std::string& file, Diagnostics& diagnostics);

    const Resources& resources_;
    std::mutex mutex_;
    std::map<std::string_view, ShaderLibrary> libraries_;
};

Value describeMap(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);

}  // namespace ogrecook::quake3
