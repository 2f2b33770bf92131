#include "converters/quake3/game_files.h"

#include <algorithm>
#include <array>

#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

bool isGameSubfolder(std::string_view folder) {
    return equalsIgnoringCase(fileNameOf(folder), "maps") || equalsIgnoringCase(fileNameOf(folder), "scripts");
}

std::optional<Resource> findImageAt(const Resources& resources, std::string_view path) {
    constexpr std::array<std::string_view, 7> kExtensions{".tga", ".jpg", ".jpeg", ".png", ".pcx", ".bmp", ".dds"};
    if (std::ranges::count(kExtensions, extensionOf(path)) > 0) {
        if (std::optional<Resource> found = resources.findPath(path)) return found;
    }
    const std::string stem(withoutExtension(path));
    for (const std::string_view extension : kExtensions) {
        if (std::optional<Resource> found = resources.findPath(stem + std::string(extension))) return found;
    }
    return std::nullopt;
}

}  // namespace

GameFiles::GameFiles(const Resources& resources, std::string_view file) : resources_(resources) {
    const std::optional<Resource> self = resources.find(file);
    if (!self || self->file != file || !isGameSubfolder(folderOf(self->path))) return;
    root_ = folderOf(folderOf(self->path));
    if (!root_.empty()) root_ += '/';
}

std::optional<Resource> GameFiles::findImage(std::string_view name) const {
    const std::optional<Resource> own =
        root_.empty() ? std::nullopt : findImageAt(resources_, root_ + std::string(name));
    return own ? own : findImageAt(resources_, name);
}

std::vector<Resource> GameFiles::listScripts() const {
    std::vector<Resource> scripts = resources_.listPaths(root_ + "scripts/", ".shader");
    if (root_.empty()) return scripts;
    for (Resource& script : resources_.listPaths("scripts/", ".shader")) scripts.push_back(std::move(script));
    return scripts;
}

std::optional<std::string> gameFolderAround(const std::string& folder) {
    const auto has = [](const std::string& where, std::string_view suffix) {
        return !Location::ofFolder(where, 0)->endingIn(suffix).empty();
    };
    const std::string absolute = absolutePath(folder.empty() ? "." : folder);
    if (!isGameSubfolder(absolute.ends_with('/') ? folderOf(absolute) : absolute)) return std::nullopt;
    if (!has(folder, ".bsp") && !has(folder, ".shader")) return std::nullopt;

    std::string game = isGameSubfolder(folder) ? std::string(folderOf(folder)) : joinPath(folder, "..");
    if (game.empty()) game = ".";
    // Any folder may have one called maps in it, and searching a home folder would take long.
    const bool isGame = isFolder(joinPath(game, "textures")) || has(game, ".pk3") ||
                        (isFolder(joinPath(game, "maps")) && isFolder(joinPath(game, "scripts")));
    return isGame ? std::optional(game) : std::nullopt;
}

}  // namespace ogrecook::quake3
