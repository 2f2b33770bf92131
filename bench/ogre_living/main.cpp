// ogre-living SCENE SECONDS FRAMES
//
// What `ogrecook render` does, by OGRE: takes the scene's particles to the given time in sixtieths of a second, poses
// its entities, and saves so many 640 x 480 frames, 24 to the second. Resources are those of the current folder.

#include <Ogre.h>
#include <OgreCodec.h>

#include <cstdio>

namespace {

constexpr unsigned kWidth = 640;
constexpr unsigned kHeight = 480;
constexpr float kParticleStep = 1.0F / 60;
constexpr float kFrameSeconds = 1.0F / 24;

std::string userText(const Ogre::MovableObject& object, const char* name) {
    return Ogre::any_cast<Ogre::String>(object.getUserObjectBindings().getUserAny(name));
}

void advance(Ogre::SceneManager& scene, float seconds, float time) {
    for (const auto& named : scene.getMovableObjects("ParticleSystem")) {
        static_cast<Ogre::ParticleSystem*>(named.second)->fastForward(seconds, kParticleStep);
    }
    for (const auto& named : scene.getMovableObjects("Entity")) {
        auto& entity = *static_cast<Ogre::Entity*>(named.second);
        Ogre::AnimationState& clip = *entity.getAnimationState(userText(entity, "animation"));
        clip.setEnabled(true);
        clip.setTimePosition(std::stof(userText(entity, "animationStart")) + time);
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) return 2;
    Ogre::LogManager log;
    log.createLog("quiet", true, false, true);
    Ogre::Root engine("", "", "");
    for (const std::string name : {"Codec_STBI", "Plugin_DotScene", "Plugin_ParticleFX", "RenderSystem_GL"}) {
        engine.loadPlugin(OGRE_PLUGINS + name);
    }
    engine.setRenderSystem(engine.getAvailableRenderers().front());
    engine.initialise(false);
    Ogre::RenderWindow& picture = *engine.createRenderWindow("peer", kWidth, kHeight, false);

    Ogre::ResourceGroupManager::getSingleton().addResourceLocation(".", "FileSystem");
    Ogre::ResourceGroupManager::getSingleton().initialiseAllResourceGroups();
    Ogre::SceneManager& scene = *engine.createSceneManager();
    Ogre::Codec::getCodec("scene")->decode(Ogre::Root::openFileStream(argv[1]), scene.getRootSceneNode());
    Ogre::Camera& camera = *scene.getCamera("camera");
    camera.setAutoAspectRatio(true);
    picture.addViewport(&camera);

    const float start = std::stof(argv[2]);
    for (int frame = 0; frame < std::stoi(argv[3]); ++frame) {
        advance(scene, frame == 0 ? start : kFrameSeconds, start + kFrameSeconds * static_cast<float>(frame));
        picture.update(false);
        picture.writeContentsToFile("peer/" + std::to_string(frame) + ".png");
        engine._fireFrameRenderingQueued();  // counts the frame, without which bones are not posed again
    }
    std::_Exit(0);  // taking the engine down is no part of the job
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
