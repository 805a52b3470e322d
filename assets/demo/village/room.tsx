<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="room" tilewidth="64" tileheight="64" tilecount="13" columns="13">
 <image source="room.png" width="832" height="64" />
</tileset>
