#pragma once

#include "converters/quake3/shader_library.h"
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
    const ShaderLibrary& libraryOf(const GameFiles& files);

    const Resources& resources_;
    std::mutex mutex_;
    std::map<std::string, ShaderLibrary> libraries_;  // by game folder
};

Value describeMap(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);

}  // namespace ogrecook::quake3
