"""Makes an installed ogrecook the target @ogrecook//:ogrecook, which the rules run."""

def _ogrecook_program(ctx):
    program = ctx.attr.path or ctx.which("ogrecook")
    if not program:
        fail("ogrecook is not on PATH: install it, or give its path")
    ctx.symlink(program, "ogrecook")
    ctx.file("BUILD.bazel", 'exports_files(["ogrecook"])\n')

ogrecook_program = repository_rule(
    doc = "The program is an input of each action, so its content is part of every cache key.",
    implementation = _ogrecook_program,
    attrs = {"path": attr.string(doc = "The program's absolute path (default: found on PATH).")},
    environ = ["PATH"],
    local = True,
)
