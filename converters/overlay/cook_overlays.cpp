#include "converters/overlay/cook_overlays.h"

#include <glm/gtc/quaternion.hpp>

#include "converters/cook/cook_scene.h"
#include "converters/overlay/elements.h"
#include "formats/base/text.h"
#include "formats/script/library.h"

namespace ogrecook {
namespace {

using script::Object;
using script::Property;

struct OverlayDraft {
    const Object* source = nullptr;  // null where it is missing
    pack::Overlay record;
    uint32_t zOrder = 100;
    std::vector<OverlayPiece> pieces;
};

pack::OverlayModel cookOverlayModel(PackBuilder& builder, const Object& entity) {
    pack::OverlayModel model;
    const CookedMesh* mesh =
        builder.meshes.named(entity.type(), {entity.place(), fmt::format("overlay entity '{}'", entity.name)});
    model.mesh = mesh ? mesh->index : builder.meshes.placeholder();
    if (mesh) model.materials = builder.meshes.dress(*mesh);
    for (const Property& line : entity.properties) {
        if (line.keyword == "position") model.transform.position += line.vector();
        if (line.keyword == "rotation" && std::isnormal(glm::length(line.vector(1))))
            model.transform.rotation *= glm::angleAxis(glm::radians(line.real()), glm::normalize(line.vector(1)));
    }
    return model;
}

OverlayDraft draftOverlay(PackBuilder& builder, const scene::Property& request, const scene::Properties& settings) {
    OverlayDraft draft;
    draft.record.name = builder.writer.addText(request.data);
    const Object* overlay = builder.scripts().find("overlay", request.data, builder.diagnostics);
    if (!overlay) {
        builder.reportMissingObject("overlay", request.data, {request.place, "the scene"});
        return draft;
    }
    draft.source = overlay;
    if (const Property* zOrder = overlay->find("zorder")) draft.zOrder = zOrder->integer();
    std::vector<pack::OverlayModel> models;
    for (const Object& child : overlay->children) {
        if (child.keyword == "entity") models.push_back(cookOverlayModel(builder, child));
    }
    draft.record.models = builder.writer.addAll(models);
    draft.pieces = layOutElements(builder, *overlay, settings);
    return draft;
}

// Each font is cooked once, for all the text that is set in it.
std::map<std::string, CookedFont> cookFontsOf(PackBuilder& builder, const std::vector<OverlayDraft>& drafts) {
    std::map<std::string, TextBlock> allText;
    for (const OverlayDraft& draft : drafts) {
        for (const OverlayPiece& piece : draft.pieces) {
            const auto* block = std::get_if<TextBlock>(&piece);
            if (block && !allText.try_emplace(block->font, *block).second) allText[block->font].text += block->text;
        }
    }
    std::map<std::string, CookedFont> fonts;
    for (const auto& [name, block] : allText) fonts[name] = cookFont(builder, name, block.text, block.referrer);
    return fonts;
}

void addOverlays(PackBuilder& builder, std::vector<OverlayDraft> drafts) {
    const std::map<std::string, CookedFont> fonts = cookFontsOf(builder, drafts);
    std::ranges::stable_sort(drafts, {}, &OverlayDraft::zOrder);
    pack::Writer& writer = builder.writer;
    for (OverlayDraft& draft : drafts) {
        std::vector<pack::OverlayBatch> batches;
        for (const OverlayPiece& piece : draft.pieces) {
            if (const auto* block = std::get_if<TextBlock>(&piece)) {
                const CookedFont& font = fonts.at(block->font);
                batches.push_back(
                    {font.material, writer.addArray(layOutText(*block, font)), writer.addArray(std::array{Vec2(1)})});
            } else {
                batches.push_back(std::get<pack::OverlayBatch>(piece));
            }
        }
        draft.record.batches = writer.addAll(batches);
        writer.add(draft.record);
    }
}

void moveOverlay(pack::Overlay& overlay, const scene::Property& property) {
    if (property.name == "overlayRotate") {
        overlay.rotation = glm::radians(property.real());
        return;
    }
    const std::vector<float> pair = property.reals(2);
    (property.name == "overlayScroll" ? overlay.scroll : overlay.scale) = {pair[0], pair[1]};
}

void addElementNames(const Object& container, std::vector<std::string_view>& names) {
    for (const Object& child : container.children) {
        names.push_back(child.name);
        addElementNames(child, names);
    }
}

void warnOfUnknownElements(const std::vector<OverlayDraft>& drafts, const scene::Properties& properties,
                           Diagnostics& diagnostics) {
    std::vector<std::string_view> names;
    for (const OverlayDraft& draft : drafts) {
        if (!draft.source) return;
        addElementNames(*draft.source, names);
    }
    if (names.empty()) return;
    std::ranges::sort(names);
    for (const scene::Property& property : properties) {
        const std::string_view setting = property.name;
        if (!setting.starts_with("caption:") && !setting.starts_with("visible:") && !setting.starts_with("items:"))
            continue;
        const std::string_view element = setting.substr(setting.find(':') + 1);
        if (std::ranges::binary_search(names, element)) continue;
        diagnostics.warning("overlay/unknown-element", property.place,
                            fmt::format("the scene's overlays have no element '{}'", element),
                            didYouMean(element, names));
    }
}

// The camera serves 3D elements, which framing knows nothing of.
void setPreviewBackdrop(PackBuilder& builder) {
    pack::Camera camera;
    camera.node = builder.addNode("camera");
    camera.nearClip = 1;
    camera.farClip = 10000;
    builder.writer.add(camera);
    lightForPreview(builder.environment);
    builder.environment.background = kPreviewBackground;
}

}  // namespace

void cookOverlays(PackBuilder& builder, const scene::Properties& properties) {
    std::vector<OverlayDraft> drafts;
    for (const scene::Property& property : properties) {
        if (property.name == "overlay") {
            drafts.push_back(draftOverlay(builder, property, properties));
        } else if (property.name == "overlayScroll" || property.name == "overlayRotate" ||
                   property.name == "overlayScale") {
            if (drafts.empty()) property.refuse("a property 'overlay' before it");
            moveOverlay(drafts.back().record, property);
        }
    }
    warnOfUnknownElements(drafts, properties, builder.diagnostics);
    addOverlays(builder, std::move(drafts));
}

void cookOverlayPreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file) {
    scene::Properties requests;
    for (const std::string& name : names) requests.push_back({"overlay", name, {std::string(file)}});
    cookOverlays(builder, requests);
    setPreviewBackdrop(builder);
}

void cookFontPreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file) {
    constexpr std::string_view kSpecimen =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?()+-*/";
    constexpr float kLinesPerFont = 4.5F;
    constexpr float kTallestLine = 0.07F;
    const float lineHeight = std::min(kTallestLine, 1 / (kLinesPerFont * static_cast<float>(names.size()) + 1));
    OverlayDraft draft;
    for (size_t i = 0; i < names.size(); ++i) {
        TextBlock block;
        block.text = codePointsOf(fmt::format("{}\n{}", names[i], kSpecimen));
        block.font = names[i];
        block.referrer = {{std::string(file)}, "the preview"};
        block.lineHeight = {0, lineHeight, 0};
        block.left = block.lineHeight / 2.0F;
        block.top = block.lineHeight * (kLinesPerFont * static_cast<float>(i) + 0.5F);
        draft.pieces.emplace_back(std::move(block));
    }
    addOverlays(builder, {std::move(draft)});
    setPreviewBackdrop(builder);
}

}  // namespace ogrecook
