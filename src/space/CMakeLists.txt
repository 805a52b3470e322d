butai_add_module(space
  SOURCES
    camera3d.cpp layer3d.cpp model.cpp model_clips.cpp model_loaders.cpp model_look.cpp model_system.cpp
    layer3d_renderer.cpp textured_model.cpp pass/mesh_batch.cpp pass/mesh_pipeline.cpp pass/mesh_program.cpp
    pass/mesh_queue.cpp pass/mesh_shell.cpp pass/sun_view.cpp
  HEADERS scene/layer3d.hpp scene/model.hpp
  PUBLIC butai::assets butai::core butai::gfx butai::model butai::rig butai::scene_tree)
# A program that shows only its own meshes links no reader of model files.
set_source_files_properties(model_loaders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
