<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="0">
 <tile id="0" type="solid">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAHUlEQVQ4jWOMDmv4z0ABYKJE86gBowaMGjCYDAAAIhQCUM/5qTwAAAAASUVORK5CYII=</data></image>
 </tile>
 <tile id="1" type="solid">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAUUlEQVQ4jaXMuRUAEBAA0dGkRDM6J+K57TH5H3CUYi7BgwFMg4ZNgxGrBytWDU5YPLhh0eCFv4Mffg4k+DqQ4uNAg7eBFk8DC+4DKwYIHgxQAS4BIxDLIhY6AAAAAElFTkSuQmCC</data></image>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup>
 </tile>
 <tile id="2" type="solid">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAVUlEQVQ4jaXTMQ4AIAgDwMojXfyMP9fJxKggBaa2w22g1T6QOAGADCIrRBHZSwSRc2CRC2CRJ8AgKuBFTMCDfIEf4gIsxA1oCAW8EBo4kRCwIyX7zhPPeCMe0fHvoQAAAABJRU5ErkJggg==</data></image>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="3" type="one_way">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAHElEQVQ4jWPc2Rr0n4ECwESJ5sFhwCgYBaMAAgB8RQKX7x4C/wAAAABJRU5ErkJggg==</data></image>
 </tile>
 <tile id="4" type="ladder">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAPUlEQVQ4jWNggILbS6L/314S/Z+BAEBXx0RIAyFAsQEs6ALEeIO2LlCNWcqITwO6Cwc+EIeBAaPpgAoGAACxJBk9nTNEjgAAAABJRU5ErkJggg==</data></image>
 </tile>
 <tile id="5" type="hazard">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAP0lEQVQ4jWNgGAWjAA08cI/+/8A9+j8p8ozIksgSCjuXMiLzcckzUeJiuAtwORtmCz55yl2AL9CIARS7gGIDAGTSHJFyOy1fAAAAAElFTkSuQmCC</data></image>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,8 16,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="6" type="coin">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAARUlEQVQ4jWNgGPKAEZfE//PG/1EUGp7FqharILpmfIZgCODSjMsQFA4hzdgMYSJGAz4w8AZQNxAJGUJUNOIyBFdCGgYAAAkyHA6CAeucAAAAAElFTkSuQmCC</data></image>
 </tile>
 <tile id="7" type="water">
  <image format="png" width="16" height="16"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAYAAAAf8/9hAAAAHUlEQVQ4jWOUz3/Qw0ABYKJE86gBowaMGjCYDAAAR1sCGpPqmyIAAAAASUVORK5CYII=</data></image>
 </tile>
</tileset>
