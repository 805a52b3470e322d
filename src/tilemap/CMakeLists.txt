butai_add_module(tilemap
  SOURCES
    box_index.cpp draw_queue.cpp layer_node.cpp layer_shading.cpp map_objects.cpp map_state.cpp map_textures.cpp
    obstacles.cpp path_search.cpp quad_mesh.cpp shape_index.cpp slide.cpp sort_lines.cpp text_options.cpp
    textured_map.cpp tile_map.cpp tile_map_movement.cpp tile_pages.cpp tile_world.cpp triggers.cpp world_map_node.cpp
  PUBLIC butai::assets butai::core butai::gfx butai::scene_tree butai::text_node butai::tiled)
butai_join_apart(butai_tilemap "^(tile_world|world_map_node)")
