<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-framex">
    <comment>FrameX rules</comment>
    <sub-class-of type="text/plain"/>
    <icon name="tenon"/>
    <glob pattern="*.fx"/>
  </mime-type>
</mime-info>
