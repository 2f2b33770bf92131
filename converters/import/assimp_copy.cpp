#include "converters/import/assimp_copy.h"

#include <algorithm>
#include <cmath>

namespace ogrecook {
namespace {

std::string textOf(const aiString& text) { return {text.data, text.length}; }

Mat4 matrixOf(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1, 0}, {m.a2, m.b2, m.c2, 0}, {m.a3, m.b3, m.c3, 0}, {m.a4, m.b4, m.c4, 1}};
}

template <class Item, class Convert>
auto copyEach(const Item* items, size_t count, Convert convert) {
    std::vector<decltype(convert(*items))> copies(items != nullptr ? count : 0);
    std::transform(items, items + copies.size(), copies.begin(), convert);
    return copies;
}

std::vector<Vec3> copyVectors(const aiVector3D* vectors, size_t count) {
    return copyEach(vectors, count, [](const aiVector3D& each) { return Vec3(each.x, each.y, each.z); });
}

AssimpBone copyBone(const aiBone* bone) {
    AssimpBone copy{textOf(bone->mName), matrixOf(bone->mOffsetMatrix)};
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
        if (std::isnormal(weight.mWeight) && weight.mWeight > 0)
            copy.weights.push_back({weight.mVertexId, weight.mWeight});
    }
    return copy;
}

AssimpMesh copyMesh(const aiMesh* mesh) {
    const size_t count = mesh->mNumVertices;
    AssimpMesh copy{textOf(mesh->mName), mesh->mMaterialIndex};
    if (mesh->mNumFaces > 0) copy.cornersPerFace = std::clamp(mesh->mFaces[0].mNumIndices, 1U, 3U);
    copy.indices.reserve(size_t{mesh->mNumFaces} * copy.cornersPerFace);
    for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
        if (face.mNumIndices != copy.cornersPerFace) continue;
        for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) copy.indices.push_back(index);
    }
    copy.positions = copyVectors(mesh->mVertices, count);
    copy.normals = copyVectors(mesh->mNormals, count);
    if (mesh->mNormals && mesh->mTangents && mesh->mBitangents) {
        copy.tangents = copyVectors(mesh->mTangents, count);
        copy.bitangents = copyVectors(mesh->mBitangents, count);
    }
    copy.colours = copyEach(mesh->mColors[0], count, [](const aiColor4D& c) { return Vec4(c.r, c.g, c.b, c.a); });
    for (const aiVector3D* set : mesh->mTextureCoords) {
        if (!set) break;
        copy.texCoords.push_back(copyEach(set, count, [](const aiVector3D& at) { return Vec2(at.x, 1 - at.y); }));
    }
    copy.bones = copyEach(mesh->mBones, mesh->mNumBones, copyBone);
    copy.morphTargets = copyEach(mesh->mAnimMeshes, mesh->mNumAnimMeshes, [&](const aiAnimMesh* target) {
        return AssimpMorphTarget{textOf(target->mName),
                                 copyVectors(target->mVertices, target->mNumVertices == count ? count : 0)};
    });
    return copy;
}

// Depth first.
std::vector<AssimpNode> copyNodes(const aiNode* root) {
    std::vector<AssimpNode> nodes;
    std::vector<std::pair<const aiNode*, int32_t>> waiting{{root, -1}};
    while (!waiting.empty()) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        for (size_t child = node->mNumChildren; child-- > 0;)
            waiting.emplace_back(node->mChildren[child], nodes.size());
        nodes.push_back({textOf(node->mName), parent, matrixOf(node->mTransformation),
                         std::vector<uint32_t>(node->mMeshes, node->mMeshes + node->mNumMeshes)});
    }
    return nodes;
}

// `put` sets a key's values.
template <class Key, class Put>
AssimpCurve copyCurve(const Key* keys, size_t count, double ticksPerSecond, size_t width, Put put) {
    AssimpCurve curve;
    for (const Key& key : std::span(keys, count)) {
        if (!std::isfinite(key.mTime)) continue;
        curve.seconds.push_back(key.mTime / ticksPerSecond);
        curve.values.resize(curve.values.size() + width);
        put(key, std::span(curve.values).last(width));
    }
    return curve;
}

AssimpNodeTrack copyNodeTrack(const aiNodeAnim& channel, double rate) {
    const auto putVector = [](const aiVectorKey& key, std::span<float> values) {
        std::ranges::copy(std::array{key.mValue.x, key.mValue.y, key.mValue.z}, values.begin());
    };
    const auto putRotation = [](const aiQuatKey& key, std::span<float> values) {
        std::ranges::copy(std::array{key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}, values.begin());
    };
    return {textOf(channel.mNodeName), copyCurve(channel.mPositionKeys, channel.mNumPositionKeys, rate, 3, putVector),
            copyCurve(channel.mRotationKeys, channel.mNumRotationKeys, rate, 4, putRotation),
            copyCurve(channel.mScalingKeys, channel.mNumScalingKeys, rate, 3, putVector)};
}

AssimpMorphTrack copyMorphTrack(const aiMeshMorphAnim& channel, double rate) {
    size_t width = 0;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        for (const unsigned target : std::span(key.mValues, key.mNumValuesAndWeights)) {
            if (target < UINT16_MAX) width = std::max<size_t>(width, target + 1);
        }
    }
    const auto put = [](const aiMeshMorphKey& key, std::span<float> weights) {
        for (size_t i = 0; i < key.mNumValuesAndWeights; ++i) {
            if (key.mValues[i] < weights.size()) weights[key.mValues[i]] = static_cast<float>(key.mWeights[i]);
        }
    };
    return {textOf(channel.mName), copyCurve(channel.mKeys, channel.mNumKeys, rate, width, put)};
}

AssimpAnimation copyAnimation(const aiAnimation* animation) {
    constexpr double kUnstatedTicksPerSecond = 25;
    const double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : kUnstatedTicksPerSecond;
    return {textOf(animation->mName), std::max(0.0, animation->mDuration / rate),
            copyEach(animation->mChannels, animation->mNumChannels,
                     [&](const aiNodeAnim* channel) { return copyNodeTrack(*channel, rate); }),
            copyEach(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels,
                     [&](const aiMeshMorphAnim* channel) { return copyMorphTrack(*channel, rate); })};
}

AssimpProperty copyProperty(const aiMaterial* material, const aiMaterialProperty& property,
                            const AssimpMaterialFunctions& functions) {
    AssimpProperty copy{textOf(property.mKey), property.mSemantic, property.mIndex};
    const char* key = copy.key.c_str();
    if (property.mType == aiPTI_String) {
        aiString text;
        functions.text(material, key, property.mSemantic, property.mIndex, &text);
        copy.text = textOf(text);
        return copy;
    }
    unsigned count = 4;
    copy.numbers.resize(count);
    functions.floats(material, key, property.mSemantic, property.mIndex, copy.numbers.data(), &count);
    count = 1;
    functions.integers(material, key, property.mSemantic, property.mIndex, &copy.integer, &count);
    return copy;
}

AssimpTexture copyTexture(const aiTexture* texture) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(texture->pcData);
    const size_t size = texture->mHeight == 0 ? texture->mWidth : sizeof(aiTexel) * texture->mWidth * texture->mHeight;
    AssimpTexture copy{textOf(texture->mFilename), texture->achFormatHint, texture->mWidth, texture->mHeight,
                       Bytes(bytes, bytes + size)};
    // Texels are blue, green, red and alpha.
    for (size_t at = 0; copy.height > 0 && at < size; at += sizeof(aiTexel))
        std::swap(copy.bytes[at], copy.bytes[at + 2]);
    return copy;
}

}  // namespace

AssimpScene copyAssimpScene(const aiScene& scene, const AssimpMaterialFunctions& functions) {
    const auto copyMaterial = [&](const aiMaterial* material) {
        return copyEach(material->mProperties, material->mNumProperties,
                        [&](const aiMaterialProperty* each) { return copyProperty(material, *each, functions); });
    };
    constexpr int32_t kAxisZ = 2;
    int32_t up = 0;
    return {copyNodes(scene.mRootNode),
            copyEach(scene.mMeshes, scene.mNumMeshes, copyMesh),
            copyEach(scene.mMaterials, scene.mNumMaterials, copyMaterial),
            copyEach(scene.mTextures, scene.mNumTextures, copyTexture),
            copyEach(scene.mAnimations, scene.mNumAnimations, copyAnimation),
            scene.mMetaData && scene.mMetaData->Get("UpAxis", up) && up == kAxisZ};
}

}  // namespace ogrecook
