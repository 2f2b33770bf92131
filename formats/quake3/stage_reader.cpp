#include "formats/quake3/directive.h"

namespace ogrecook::quake3 {
namespace {

// A stage, and what its defaults depend on.
struct StageDraft : Stage {
    bool namesDepthWrite = false;
    bool namesUvSource = false;
};

void readImage(Directive& directive, StageDraft& stage) {
    ImageName image = directive.imageName();
    if (!directive.complete()) return;
    stage.images.clear();
    stage.clamped = equalsIgnoringCase(directive.keyword(), "clampMap");
    stage.source = directive
                       .find<Stage::Source>({{"$lightmap", Stage::Source::Lightmap},
                                             {"$whiteImage", Stage::Source::White},
                                             {"*white", Stage::Source::White}})
                       .value_or(Stage::Source::Images);
    if (stage.source == Stage::Source::Images) stage.images.push_back(std::move(image));
}

void readAnimation(Directive& directive, StageDraft& stage) {
    stage.framesPerSecond = directive.number();
    stage.clamped = !equalsIgnoringCase(directive.keyword(), "animMap");
    stage.images.clear();
    do {
        ImageName image = directive.imageName();
        if (directive.complete()) directive.append(stage.images, std::move(image), kMaxFrames, "frames");
    } while (directive.hasMore());
    stage.source = stage.images.empty() ? Stage::Source::None : Stage::Source::Images;
}

void readVideo(Directive& directive, StageDraft& stage) {
    directive.word("film");
    directive.warn("shader/video", "films are not played; the stage is drawn white");
    stage.source = Stage::Source::White;
    stage.images.clear();
}

void readBlend(Directive& directive, StageDraft& stage) {
    const Directive::Choices<Factor> sources = {{"GL_ONE", Factor::One},
                                                {"GL_ZERO", Factor::Zero},
                                                {"GL_DST_COLOR", Factor::DestinationColour},
                                                {"GL_ONE_MINUS_DST_COLOR", Factor::OneMinusDestinationColour},
                                                {"GL_SRC_ALPHA", Factor::SourceAlpha},
                                                {"GL_ONE_MINUS_SRC_ALPHA", Factor::OneMinusSourceAlpha},
                                                {"GL_DST_ALPHA", Factor::DestinationAlpha},
                                                {"GL_ONE_MINUS_DST_ALPHA", Factor::OneMinusDestinationAlpha},
                                                {"GL_SRC_ALPHA_SATURATE", Factor::SourceAlphaSaturate}};
    const Directive::Choices<Factor> destinations = {{"GL_ONE", Factor::One},
                                                     {"GL_ZERO", Factor::Zero},
                                                     {"GL_SRC_COLOR", Factor::SourceColour},
                                                     {"GL_ONE_MINUS_SRC_COLOR", Factor::OneMinusSourceColour},
                                                     {"GL_SRC_ALPHA", Factor::SourceAlpha},
                                                     {"GL_ONE_MINUS_SRC_ALPHA", Factor::OneMinusSourceAlpha},
                                                     {"GL_DST_ALPHA", Factor::DestinationAlpha},
                                                     {"GL_ONE_MINUS_DST_ALPHA", Factor::OneMinusDestinationAlpha}};
    directive.word("blend");
    if (!directive.complete()) return;
    if (const auto named = directive.find<Blend>({{"add", kAdd}, {"filter", kFilter}, {"blend", kAlphaBlend}})) {
        stage.blend = *named;
        return;
    }
    // The game reads an unknown factor as GL_ONE.
    stage.blend.source = directive.lookUp("source blend factor", sources).value_or(Factor::One);
    const std::optional<Factor> destination = directive.choose("destination blend factor", destinations);
    stage.blend.destination = destination.value_or(directive.complete() ? Factor::One : Factor::Zero);
}

void readColour(Directive& directive, StageDraft& stage) {
    const auto generator = directive.choose<Generator>("colour source", {{"identity", Generator::Identity},
                                                                         {"identityLighting", Generator::Identity},
                                                                         {"const", Generator::Constant},
                                                                         {"wave", Generator::Wave},
                                                                         {"vertex", Generator::Vertex},
                                                                         {"exactVertex", Generator::ExactVertex},
                                                                         {"oneMinusVertex", Generator::OneMinusVertex},
                                                                         {"entity", Generator::Entity},
                                                                         {"oneMinusEntity", Generator::OneMinusEntity},
                                                                         {"lightingDiffuse", Generator::Diffuse}});
    if (!generator) return directive.skipRest();
    stage.colour = *generator;
    if (generator == Generator::Constant) stage.constant = Vec4(directive.vector(), stage.constant.w);
    if (generator == Generator::Wave) stage.colourWave = directive.wave();
}

void readAlpha(Directive& directive, StageDraft& stage) {
    const auto generator = directive.choose<Generator>("alpha source", {{"identity", Generator::Identity},
                                                                        {"const", Generator::Constant},
                                                                        {"wave", Generator::Wave},
                                                                        {"vertex", Generator::Vertex},
                                                                        {"oneMinusVertex", Generator::OneMinusVertex},
                                                                        {"entity", Generator::Entity},
                                                                        {"oneMinusEntity", Generator::OneMinusEntity},
                                                                        {"lightingSpecular", Generator::Specular},
                                                                        {"portal", Generator::Portal}});
    if (!generator) return directive.skipRest();
    stage.alpha = *generator;
    if (generator == Generator::Constant) stage.constant.w = directive.number();
    if (generator == Generator::Wave) stage.alphaWave = directive.wave();
    if (generator == Generator::Portal && directive.hasMore()) stage.portalRange = directive.number();
}

void readUvSource(Directive& directive, StageDraft& stage) {
    const auto source = directive.choose<UvSource>("coordinate source", {{"base", UvSource::Base},
                                                                         {"texture", UvSource::Base},
                                                                         {"lightmap", UvSource::Lightmap},
                                                                         {"environment", UvSource::Environment},
                                                                         {"vector", UvSource::Vectors}});
    if (!source) return directive.skipRest();
    stage.uvSource = *source;
    stage.namesUvSource = true;
    if (source == UvSource::Vectors) stage.uvVectors = {directive.vector(), directive.vector()};
}

void readUvChange(Directive& directive, StageDraft& stage) {
    using Kind = UvChange::Kind;
    struct Form {
        std::optional<Kind> kind;
        size_t numberCount = 0;
    };
    const auto form = directive.choose<Form>("coordinate change", {{"scale", {Kind::Scale, 2}},
                                                                   {"scroll", {Kind::Scroll, 2}},
                                                                   {"rotate", {Kind::Rotate, 1}},
                                                                   {"transform", {Kind::Transform, 6}},
                                                                   {"stretch", {Kind::Stretch}},
                                                                   {"turb", {Kind::Turbulence}},
                                                                   {"entityTranslate", {}}});
    if (form && form->kind) {
        UvChange change{*form->kind, {}, {}};
        for (size_t i = 0; i < form->numberCount; ++i) change.numbers[i] = directive.number();
        if (change.kind == Kind::Stretch) change.wave = directive.wave();
        if (change.kind == Kind::Turbulence) change.wave = directive.waveNumbers();
        if (directive.complete()) directive.append(stage.uvChanges, change, kMaxUvChanges, "tcMod lines in a stage");
    }
    directive.skipRest();
}

void readAlphaTest(Directive& directive, StageDraft& stage) {
    const Directive::Choices<AlphaTest> tests = {
        {"GT0", AlphaTest::AboveZero}, {"LT128", AlphaTest::BelowHalf}, {"GE128", AlphaTest::AtLeastHalf}};
    stage.alphaTest = directive.choose("alpha test", tests).value_or(AlphaTest::None);
}

void readDepthTest(Directive& directive, StageDraft& stage) {
    stage.depthEqual = directive.choose<bool>("depth test", {{"lequal", false}, {"equal", true}}).value_or(false);
}

void readStageDirective(Directive& directive, StageDraft& stage) {
    using Reader = void (*)(Directive&, StageDraft&);
    const Directive::Choices<Reader> readers = {
        {"map", readImage},
        {"blendFunc", readBlend},
        {"rgbGen", readColour},
        {"tcMod", readUvChange},
        {"tcGen", readUvSource},
        {"texGen", readUvSource},
        {"alphaGen", readAlpha},
        {"clampMap", readImage},
        {"animMap", readAnimation},
        {"animClampMap", readAnimation},
        {"clampAnimMap", readAnimation},
        {"videoMap", readVideo},
        {"alphaFunc", readAlphaTest},
        {"depthFunc", readDepthTest},
        {"depthWrite", [](Directive&, StageDraft& draft) { draft.namesDepthWrite = true; }},
        // Marks a stage that players may turn off. We draw them all.
        {"detail", [](Directive&, StageDraft&) {}},
    };
    if (const std::optional<Reader> reader = directive.lookUp("stage keyword", readers, "shader/keyword")) {
        (*reader)(directive, stage);
    } else {
        directive.skipRest();
    }
}

}  // namespace

Stage readStage(Tokens& tokens, Shader& shader) {
    StageDraft stage;
    while (tokens.peek() && !tokens.peek()->isBrace()) {
        Directive directive(*tokens.take(), tokens, shader);
        readStageDirective(directive, stage);
    }
    stage.depthWrite = stage.namesDepthWrite || stage.blend == kReplace;
    if (stage.source == Stage::Source::Lightmap && !stage.namesUvSource) stage.uvSource = UvSource::Lightmap;
    if (stage.colour == Generator::Vertex && stage.alpha == Generator::Identity) stage.alpha = Generator::Vertex;
    return stage;
}

}  // namespace ogrecook::quake3
