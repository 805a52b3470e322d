butai_add_module(tilemap
  SOURCES
    box_index.cpp layer_node.cpp layer_shading.cpp map_textures.cpp quad_mesh.cpp text_options.cpp textured_map.cpp
    tile_map.cpp tile_pages.cpp tile_world.cpp world_map_node.cpp
  PUBLIC butai::assets butai::core butai::gfx butai::scene_tree butai::text_node butai::tiled)
