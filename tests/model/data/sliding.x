xof 0303txt 0032
// A triangle at z = 2 in Direct3D's left-handed space, which slides 8 along x in one second.
AnimTicksPerSecond { 10; }
Frame card {
  Mesh {
    3; 0;0;2;, 0;1;2;, 1;0;2;;
    1; 3;0,1,2;;
    MeshMaterialList {
      1; 1; 0;;
      Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "special_glow.png*shine.sph"; } }
    }
  }
}
AnimationSet slide {
  Animation {
    { card }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;8,0,0;;; }
  }
}
