#include "converters/cook/lower_material.h"

#include "formats/base/text.h"

namespace ogrecook {
namespace {

using script::Object;
using script::Property;
using Objects = std::vector<const Object*>;

Objects childrenOf(const Object& parent, std::string_view keyword) {
    Objects found;
    for (const Object& child : parent.children) {
        if (child.keyword == keyword) found.push_back(&child);
    }
    return found;
}

std::string_view wordOf(const Object& object, std::string_view keyword, std::string_view fallback = {}) {
    const Property* line = object.find(keyword);
    return line ? line->word() : fallback;
}

bool usesPrograms(const Object* pass) {
    return std::ranges::any_of(pass->children, [](const Object& child) {
        return child.keyword.find("_program") != std::string_view::npos && !child.keyword.starts_with("shadow_");
    });
}

bool isFixedFunction(const Object* technique) {
    return std::ranges::none_of(childrenOf(*technique, "pass"), usesPrograms);
}

bool isForAnyDevice(const Object* technique) {
    return wordOf(*technique, "gpu_vendor_rule") != "include" && wordOf(*technique, "gpu_device_rule") != "include";
}

// Its picture is made while the engine runs.
bool isFilledByEngine(const Object& unit) {
    return wordOf(unit, "content_type", "named") != "named" || !childrenOf(unit, "texture_source").empty();
}

bool isForShaderGenerator(const Object& unit) {
    return std::ranges::any_of(unit.children, [](const Object& child) { return child.find("normal_map") != nullptr; });
}

// The techniques of the default scheme or, where it has none, of the first scheme, by level of detail.
std::map<uint32_t, Objects> candidateTechniques(const Object& material) {
    const Objects all = childrenOf(material, "technique");
    const auto schemeOf = [](const Object* technique) { return wordOf(*technique, "scheme", "Default"); };
    const bool hasDefault = std::ranges::find(all, "Default", schemeOf) != all.end();
    std::map<uint32_t, Objects> byLevel;
    for (const Object* technique : all) {
        const Property* level = technique->find("lod_index");
        if (schemeOf(technique) == (hasDefault ? "Default" : schemeOf(all.front())))
            byLevel[level ? level->integer() : 0].push_back(technique);
    }
    return byLevel;
}

void warnOfIgnoredLines(const Object& pass, const Lowering& lowering) {
    for (const Property& line : pass.properties) {
        const std::string_view keyword = line.keyword;
        if (((keyword == "point_sprites" || keyword == "point_size_attenuation") && line.flag()) ||
            (keyword == "line_width" && line.real() != 1) || (keyword == "iteration_depth_bias" && line.real() != 0))
            lowering.warn(line.place(), fmt::format("'{}' has no effect in a pack", keyword));
    }
}

std::vector<PassDraft> lowerFixedFunction(const Object& technique, const Lowering& lowering) {
    std::vector<PassDraft> passes;
    for (const Object* pass : childrenOf(technique, "pass")) {
        PassDraft& draft = passes.emplace_back(lowerPassState(*pass));
        warnOfIgnoredLines(*pass, lowering);
        for (const Object* unit : childrenOf(*pass, "texture_unit")) {
            if (isFilledByEngine(*unit) || isForShaderGenerator(*unit)) {
                lowering.warn(unit->place(), "this texture unit needs the running engine, and is left out");
            } else if (draft.layerList.size() == pack::kMaxLayers) {
                lowering.warn(unit->place(), fmt::format("a pass keeps its first {} texture units", pack::kMaxLayers));
            } else {
                draft.layerList.push_back(lowerTextureUnit(*unit, lowering));
            }
        }
    }
    return passes;
}

// How likely a unit of a shader is to hold the surface's colour, going by its names. Negative for surely not.
int colourLikelihood(const Object& unit) {
    const Property* texture = unit.find("texture");
    if (!texture || isFilledByEngine(unit)) return -1;
    const std::string names =
        toLower(fmt::format("{} {} {}", unit.name, wordOf(unit, "texture_alias"), texture->text()));
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words, [&](std::string_view word) { return names.find(word) != std::string::npos; });
    };
    if (mentions({"diffuse", "albedo", "decal", "basecolo"})) return 1;
    return mentions({"normal", "bump", "_nm", "_n.", "spec", "noise", "height", "shadow", " cubic", " 1d", " 3d"}) ? -1
                                                                                                                   : 0;
}

// One lit pass in the state of the first, with the texture likeliest to be the surface's colour.
PassDraft approximatePrograms(const Object& technique, const Lowering& lowering) {
    const Objects passes = childrenOf(technique, "pass");
    PassDraft draft = lowerPassState(*passes.front());
    draft.lighting.lightsPerIteration = 0;
    draft.lighting.lightTypes = pack::kAllLightTypes;
    draft.repeats = 1;
    // Such a pass lays down the ambient term alone.
    if (passes.size() > 1 && Vec3(draft.lighting.diffuse) == Vec3(0)) draft.lighting.diffuse = Vec4(1);

    const Object* best = nullptr;
    for (const Object* pass : passes) {
        for (const Object* unit : childrenOf(*pass, "texture_unit")) {
            if (colourLikelihood(*unit) > (best ? colourLikelihood(*best) : -1)) best = unit;
        }
    }
    if (best) {
        LayerDraft& layer = draft.layerList.emplace_back(lowerTextureUnit(*best, lowering));
        layer.colour = layer.alpha = {};
    }
    lowering.warn(technique.place(),
                  fmt::format("it has no fixed-function technique, and is approximated by one pass with {}",
                              best ? fmt::format("the texture '{}'", wordOf(*best, "texture")) : "no texture"));
    return draft;
}

bool readsFrameBuffer(const pack::Blend& blend) {
    using enum pack::BlendFactor;
    return blend.destination != Zero || blend.source == DestinationColour ||
           blend.source == OneMinusDestinationColour || blend.source == DestinationAlpha ||
           blend.source == OneMinusDestinationAlpha;
}

// OGRE sorts a blended material only if it also spares the depth buffer, and draws all others in an order that
// depends on hashes. Here those come in the order that lets them work: masks, solids, what is to show through
// solids, and blends.
void setDrawOrder(MaterialDraft& draft, const Object& firstPass) {
    const pack::RasterState& raster = draft.passList.front().raster;
    const Property* sorting = firstPass.find("transparent_sorting");
    const bool forced = sorting && sorting->word() == "force";
    if (forced || readsFrameBuffer(raster.colourBlend)) {
        draft.sortByDepth = forced || !sorting || sorting->flag();
        draft.order = draft.sortByDepth ? pack::kBlendOrder : pack::kUnsortedBlendOrder;
    } else if (raster.writeMask == 0) {
        draft.order = pack::kOpaqueOrder - 1;
    } else if (!raster.depthTest || raster.depthComparison != pack::Comparison::LessEqual) {
        draft.order = pack::kOpaqueOrder + 1;
    }
}

MaterialDraft lowerBestTechnique(Objects techniques, const Lowering& lowering) {
    std::stable_partition(techniques.begin(), techniques.end(), isForAnyDevice);
    std::stable_partition(techniques.begin(), techniques.end(), isFixedFunction);
    const Object& technique = *techniques.front();
    MaterialDraft draft;
    draft.passList = isFixedFunction(&technique) ? lowerFixedFunction(technique, lowering)
                                                 : std::vector{approximatePrograms(technique, lowering)};
    if (!draft.passList.empty()) setDrawOrder(draft, *childrenOf(technique, "pass").front());
    return draft;
}

}  // namespace

std::vector<MaterialDraft> lowerMaterial(const Lowering& lowering) {
    const Property* distances = lowering.material.find("lod_values");
    const Property* strategy = lowering.material.find("lod_strategy");
    if (distances && strategy && strategy->word().ends_with("pixel_count")) {
        lowering.warn(strategy->place(), "levels of detail by pixel count are left out; the finest is drawn");
        distances = nullptr;
    }
    std::vector<MaterialDraft> drafts;
    for (const auto& [level, techniques] : candidateTechniques(lowering.material)) {
        if (!drafts.empty()) {
            if (!distances || level > distances->size()) break;
            drafts.back().coarserDistance = distances->real(level - 1);
        }
        drafts.push_back(lowerBestTechnique(techniques, lowering));
    }
    if (drafts.empty()) drafts.emplace_back().passList.emplace_back();
    return drafts;
}

}  // namespace ogrecook
