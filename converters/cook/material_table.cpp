#include "converters/cook/material_table.h"

#include "converters/cook/lower_material.h"
#include "formats/script/library.h"

namespace ogrecook {
namespace {

std::optional<MaterialDraft> builtInMaterial(std::string_view name) {
    if (name == "BaseWhiteNoLighting") return unlitMaterial(pack::kNone);
    if (!name.empty() && name != "BaseWhite") return {};
    MaterialDraft draft;
    draft.passList.emplace_back();
    return draft;
}

void adaptToUse(pack::Pass& pass, MaterialUse use) {
    if (use == MaterialUse::Sky) pass.raster.depthWrite = false;
    if (use == MaterialUse::Overlay) pass.lighting.enabled = pass.raster.depthTest = false;
}

}  // namespace

MaterialTable::MaterialTable(CookContext& context, TextureTable& textures) : context_(context), textures_(textures) {}
MaterialTable::~MaterialTable() = default;

pack::Index MaterialTable::named(std::string_view name, const Referrer& referrer, MaterialUse use,
                                 const Aliases& aliases) {
    std::tuple key(std::string(name), use, aliases);
    if (const auto found = cooked_.find(key); found != cooked_.end()) return found->second;

    if (std::optional<MaterialDraft> draft = builtInMaterial(name))
        return cooked_[std::move(key)] = addLevels(name.empty() ? "BaseWhite" : name, {std::move(*draft)}, use);
    const script::Object* material = missing_.contains(name) ? nullptr : findScript(name);
    if (material)
        return cooked_[std::move(key)] = addLevels(name, lowerMaterial({*material, aliases, context_, textures_}), use);
    if (missing_.emplace(name).second) {
        context_.reportMissingObject("material", name, referrer);
    } else {
        context_.reportMissing("material", name, referrer);
    }
    return placeholder();
}

pack::Index MaterialTable::placeholder() {
    if (placeholder_ != pack::kNone) return placeholder_;
    MaterialDraft draft = unlitMaterial(textures_.placeholder());
    PassDraft& pass = draft.passList.front();
    pass.raster.culling = pack::Culling::None;
    pass.colourSource = pass.alphaSource = pack::ColourSource::One;
    return placeholder_ = addMaterial(context_.writer, "(missing)", draft);
}

void MaterialTable::embed(std::string text, std::string_view modelFile) {
    missing_.clear();
    embedded_.push_back(std::make_unique<script::Library>(
        script::oneScriptFile(fmt::format("{}.material", modelFile), Blob::from(std::move(text)))));
}

const script::Object* MaterialTable::findScript(std::string_view name) {
    const script::Object* found = context_.scripts().find("material", name, context_.diagnostics);
    for (auto library = embedded_.rbegin(); !found && library != embedded_.rend(); ++library)
        found = (*library)->find("material", name, context_.diagnostics);
    return found;
}

pack::Index MaterialTable::addLevels(std::string_view name, std::vector<MaterialDraft> levels, MaterialUse use) {
    pack::Index coarser = pack::kNone;
    std::ranges::reverse(levels);
    for (MaterialDraft& level : levels) {
        for (PassDraft& pass : level.passList) adaptToUse(pass, use);
        level.coarser = coarser;
        coarser = addMaterial(context_.writer, name, level);
    }
    return coarser;
}

}  // namespace ogrecook
