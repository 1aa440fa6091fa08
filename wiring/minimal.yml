connectors:
  Pi:
    pins: [1, 9, 3, 5, 29, 31, 32, 33, 39, 36, 11, 7, 14]
    show_pincount: false
    pinlabels: ["3.3 V", "Ground", "GPIO2", "GPIO3", "GPIO5", "GPIO6", "GPIO12", "GPIO13", "Ground", "GPIO16", "GPIO17", "GPIO4", "Ground"]
  OLED:
    pins: ["VCC", "GND", "SDA", "SCL"]
    show_pincount: false
  Player buttons:
    pins: ["p1 (red), tab NO", "p2 (blue), tab NO", "p3 (green), tab NO", "p4 (yellow), tab NO", "every tab COM"]
    show_pincount: false
  Controls:
    pins: ["yes, tab NO", "no, tab NO", "menu, tab NO", "every tab COM"]
    show_pincount: false
cables:
  W1: {colors: ["RD", "BK", "BU", "YE"], show_name: false}
  W2: {colors: ["RD", "BU", "GN", "YE", "BK"], show_name: false}
  W3: {colors: ["BN", "BN", "BN", "BK"], show_name: false}
connections:
  - - Pi: [1, 9, 3, 5]
    - W1: [1, 2, 3, 4]
    - OLED: ["VCC", "GND", "SDA", "SCL"]
  - - Pi: [29, 31, 32, 33, 39]
    - W2: [1, 2, 3, 4, 5]
    - Player buttons: ["p1 (red), tab NO", "p2 (blue), tab NO", "p3 (green), tab NO", "p4 (yellow), tab NO", "every tab COM"]
  - - Pi: [36, 11, 7, 14]
    - W3: [1, 2, 3, 4]
    - Controls: ["yes, tab NO", "no, tab NO", "menu, tab NO", "every tab COM"]
