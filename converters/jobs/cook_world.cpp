#include "converters/jobs/cook_world.h"

#include <algorithm>

#include "converters/cook/pack_builder.h"
#include "converters/jobs/input.h"
#include "converters/quake3/game_files.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "formats/pack/worlds.h"

namespace ogrecook {
namespace {

constexpr std::string_view kWorldSearchHint = "add the folder or archive that holds it with -I";

bool isMapArchiveName(std::string_view file) { return extensionOf(file) == ".pk3" || extensionOf(file) == ".zip"; }

const ConfigSetting* findSetting(std::span<const ConfigSetting> settings, std::string_view key) {
    const auto found =
        std::ranges::find_if(settings, [&](const auto& each) { return equalsIgnoringCase(each.key, key); });
    return found == settings.end() ? nullptr : &*found;
}

// The archive that a quake3settings.cfg names, if it is there.
std::optional<std::string> configuredArchive(Job& job, const std::string& file) {
    Diagnostics reportedLater;
    const std::vector<ConfigSetting> settings = parseConfigFile(job.read(file).text(), file, reportedLater);
    const ConfigSetting* location = findSetting(settings, "Pak0Location");
    if (location == nullptr) return std::nullopt;
    std::string written = location->value;
    std::ranges::replace(written, '\\', '/');
    const std::string path = joinPath(folderOf(file), written);
    if (isMapArchiveName(path) && job.exists(path)) return path;
    job.diagnostics.warning("ref/missing-location", location->place, fmt::format("there is no archive '{}'", path),
                            "the map is looked for in the -I paths and beside this file");
    return std::nullopt;
}

uint32_t chooseMap(const Location& archive, const std::string& wanted) {
    const std::vector<uint32_t> maps = archive.endingIn(".bsp");
    if (maps.empty()) fail("cook/no-map", {archive.root()}, "the archive holds no .bsp file");
    if (maps.size() == 1 && wanted.empty()) return maps.front();
    std::vector<std::string_view> names;
    for (const uint32_t index : maps) {
        const std::string& path = archive.paths()[index];
        names.push_back(stemOf(path));
        for (const std::string_view form : {std::string_view(path), fileNameOf(path), stemOf(path)}) {
            if (equalsIgnoringCase(form, wanted)) return index;
        }
    }
    if (!wanted.empty()) {
        fail("ref/missing-map", {archive.root()}, fmt::format("the archive has no map '{}'", wanted),
             "it has: " + join(names, ", "));
    }
    failUsage(fmt::format("'{}' holds {} maps, and a pack takes one", archive.root(), maps.size()),
              "give -o a folder, ending in a slash, or choose with --map: " + join(names, ", "));
}

class WorldCook {
public:
    WorldCook(PackBuilder& builder, const WorldOptions& options) : builder_(builder), options_(options) {}

    void cook(const std::string& file, const Blob& contents) {
        const std::string extension = extensionOf(file);
        if (extension == ".bsp") return quake3::cookMap(builder_, contents.bytes(), file, options_.map);
        if (extension == ".cfg") return cookConfig(file, contents);
        if (isMapArchiveName(file)) return cookArchive(file);
        terrain::cookTerrain(builder_, {.place = {file}}, contents.bytes(), file, options_.terrain);
    }

    Resource require(std::string_view kind, std::string_view name, const Place& place) const {
        std::optional<Resource> found = builder_.resources.find(name);
        if (found) return std::move(*found);
        fail(fmt::format("ref/missing-{}", kind), place, fmt::format("cannot find the {} '{}'", kind, name),
             std::string(kWorldSearchHint));
    }

private:
    void cookArchive(const std::string& file) {
        const auto archive = Location::ofArchive(file);
        const uint32_t index = chooseMap(*archive, options_.mapName);
        cook(file + '/' + archive->paths()[index], archive->read(index));
    }

    void cookConfig(const std::string& file, const Blob& contents) {
        const std::vector<ConfigSetting> settings = parseConfigFile(contents.text(), file, builder_.diagnostics);
        if (const ConfigSetting* name = findSetting(settings, "Map")) {
            const Resource map = require("map", options_.mapName.empty() ? name->value : options_.mapName, name->place);
            return quake3::cookMap(builder_, builder_.resources.read(map).bytes(), map.file, options_.map);
        }
        if (!terrain::describesTerrain(settings)) {
            fail("cook/unknown-input", {file}, "this .cfg names neither a heightmap nor a map",
                 "a terrain.cfg has Heightmap.image or Terrain, a quake3settings.cfg has Map; give a resources.cfg to "
                 "-I");
        }
        const terrain::Config config = terrain::readTerrainConfig(settings, file, builder_.diagnostics);
        const Resource heights = require("heightmap", config.heightmap.name, config.heightmap.place);
        terrain::cookTerrain(builder_, config, builder_.resources.read(heights).bytes(), heights.file,
                             options_.terrain);
    }

    PackBuilder& builder_;
    const WorldOptions& options_;
};

}  // namespace

bool isWorldName(std::string_view file) {
    const std::string extension = extensionOf(file);
    return extension == ".bsp" || extension == ".cfg" || isMapArchiveName(file) || hasImageExtension(file) ||
           terrain::isRawName(file);
}

std::vector<std::string> worldSearchPaths(Job& job, const std::string& input, std::vector<std::string> given) {
    if (!isFile(input)) return given;
    const std::string extension = extensionOf(input);
    if (isMapArchiveName(input)) given.insert(given.begin(), input);
    if (const auto archive = extension == ".cfg" ? configuredArchive(job, input) : std::nullopt) {
        given.insert(given.begin(), *archive);
    }
    if (const auto folder =
            extension == ".bsp" ? quake3::gameFolderAround(std::string(folderOf(input))) : std::nullopt) {
        given.insert(given.begin(), *folder);
    }
    return given;
}

std::vector<std::string> mapsInArchive(const std::string& input) try {
    std::vector<std::string> maps;
    if (!isMapArchiveName(input) || !isFile(input)) return maps;
    const auto archive = Location::ofArchive(input);
    for (const uint32_t index : archive->endingIn(".bsp")) maps.push_back(archive->paths()[index]);
    std::ranges::sort(maps);
    return maps;
} catch (const Error&) {
    // The archive's own job says why, without stopping the others.
    return {};
}

void cookWorldInput(PackBuilder& builder, const Input& input, const WorldOptions& options) {
    WorldCook(builder, options).cook(input.file, input.contents);
    if (!builder.writer.all<pack::Terrain>().empty()) terrain::addDaylight(builder);
}

void cookSceneWorld(PackBuilder& builder, const scene::Scene& scene, const WorldOptions& options) {
    const scene::Property* property = scene::findProperty(scene.properties, "world");
    if (property == nullptr) return;
    const std::string_view name = trim(property->data);
    if (!isWorldName(name)) property->refuse("the name of a .bsp, a .pk3, a .cfg or a heightmap");
    WorldCook cook(builder, options);
    const Resource world = cook.require("world", name, property->place);
    cook.cook(world.file, builder.resources.read(world));
}

}  // namespace ogrecook
