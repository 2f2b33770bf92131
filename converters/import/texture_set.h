#pragma once

#include <map>

#include "converters/model/model.h"
#include "formats/archive/resources.h"

namespace ogrecook {

// An image as a source refers to it.
struct ImageReference {
    std::string name;  // as stored: any path, letter case and code page; empty for no image
    Blob embedded;     // a whole image file, if the source carries it
};

// The images that one model's materials use, each once, under names fit for a script.
class TextureSet {
public:
    // `file` labels messages.
    TextureSet(std::string file, Resources& resources, Diagnostics& diagnostics);

    // The name to write in a script. An image that is not found keeps its file name, with a warning.
    std::string add(const ImageReference& image);

    // Makes an image of `colour` (or of white, if it has no name) whose alpha is the brightness of `opacity`, since
    // OGRE cannot take alpha from a grey picture. Nothing, with a warning, if either cannot be had.
    std::optional<std::string> addWithAlpha(const ImageReference& colour, const ImageReference& opacity);

    std::vector<EmbeddedTexture> take() { return std::move(textures_); }

private:
    // The image under its real file name; without contents if it was not found.
    const EmbeddedTexture& load(const ImageReference& image);
    std::optional<Resource> search(const std::string& path);
    std::optional<Resource> searchShortened(std::string_view fileName);
    std::string keep(const EmbeddedTexture& texture);

    std::string file_;
    Resources& resources_;
    Diagnostics& diagnostics_;
    std::map<std::string, EmbeddedTexture> loaded_;  // by the name in the source
    std::vector<EmbeddedTexture> textures_;
    // Each file with its stem in lower case.
    std::map<std::string, std::vector<std::pair<std::string, Resource>>> filesByEnding_;
};

}  // namespace ogrecook
