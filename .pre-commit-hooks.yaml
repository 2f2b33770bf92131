# Both run the ogrecook that is on PATH. They look at whole folders, since removing a texture breaks a script that
# the commit does not touch.
- id: ogrecook-check
  name: ogrecook check
  description: Finds mistakes in OGRE scripts, meshes, skeletons and images.
  entry: ogrecook check
  args: ["."]
  language: system
  pass_filenames: false
  always_run: true

- id: ogrecook-fix
  name: ogrecook check --fix
  description: The same, after making the safe mends.
  entry: ogrecook check --fix
  args: ["."]
  language: system
  pass_filenames: false
  always_run: true
