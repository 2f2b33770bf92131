#pragma once

#include "converters/diff/content.h"
#include "formats/pack/animation.h"

namespace ogrecook {

// Lowers a pack's tables. References become the names of what they lead to, so the order of tables does not count.
class PackContent {
public:
    explicit PackContent(const pack::Pack& pack) : pack_(pack) {}

    Content build();

private:
    // pack_content.cpp: what is drawn.
    void addTextures();
    void addMaterials();
    void addPass(Content& content, pack::Pass pass) const;
    void addMeshes();
    void addSubmeshes(Content& content, pack::Range<pack::Submesh> submeshes);
    std::shared_ptr<const std::vector<AttributeValues>> attributesOf(pack::Index vertexSet);
    void addScene();

    // pack_extras_content.cpp: what moves, and worlds.
    void addAnimation();
    void addClip(Content& parent, pack::Index index, pack::Range<pack::Bone> bones) const;
    void addPlaybacks(Content& content, pack::Array<pack::Playback> playbacks) const;
    void addParticles();
    void addOverlays();
    void addWorlds();

    template <class T>
    std::string_view nameOf(pack::Index index) const {
        return index == pack::kNone ? "" : pack_.text(pack_.at<T>(index).name);
    }
    template <class T>
    std::string namesOf(pack::Array<pack::Index> indices) const {
        std::string names;
        for (const pack::Index index : pack_[indices]) names.append(names.empty() ? "" : ", ").append(nameOf<T>(index));
        return names;
    }

    const pack::Pack& pack_;
    Content root_;
    std::vector<std::shared_ptr<const std::vector<AttributeValues>>> attributes_;  // by vertex set
    std::vector<const pack::Skin*> skins_;                                         // likewise
};

// Records hold 32-bit words. Those that are floats become numbers, and the others text, to be compared exactly. The
// caller clears the references first.
void addWords(Content& parent, std::string label, ByteSpan words);

template <class T>
void addRecord(Content& parent, std::string label, const T& record) {
    addWords(parent, std::move(label), asBytes(std::span(&record, 1)));
}

void addTransform(Content& content, const pack::Transform& transform);

}  // namespace ogrecook
