"""Block Kit's limits as slackblocks knows them. It raises on the first that is broken."""

import slackblocks as kit


def validate(blocks):
    kit.Message(channel="C0", blocks=[_block(block) for block in blocks])


def validate_home(view):
    assert view["type"] == "home"
    kit.HomeTabView(blocks=[_block(block) for block in view["blocks"]])


def _block(block):
    match block:
        case {"type": "actions", "elements": buttons}:
            assert len({button["action_id"] for button in buttons}) == len(buttons) > 0
            return kit.ActionsBlock([_button(**button) for button in buttons])
        case {"type": "section", "accessory": button, "text": text}:
            return kit.SectionBlock(kit.Text.from_dict(text), accessory=_button(**button))
        case {"type": "data_visualization", "title": title, "chart": {"type": "pie", "segments": segments}}:
            return kit.DataVisualizationBlock(title, kit.PieChart([kit.ChartSegment(**part) for part in segments]))
        case {"type": "data_visualization", "title": title, "chart": {"type": "line"} as chart}:
            series = [kit.DataSeries(s["name"], [kit.DataPoint(**p) for p in s["data"]]) for s in chart["series"]]
            return kit.DataVisualizationBlock(title, kit.LineChart(series, kit.AxisConfig(**chart["axis_config"])))
    return kit.blocks.Block.from_dict(block)


def _button(type, text, **rest):
    assert (type, text["type"]) == ("button", "plain_text")
    return kit.Button(text=text["text"], **rest)
