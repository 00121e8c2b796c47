// The opening cutscene, and Gran's advice after it.

fn start(me) {
    if me.recall("told") == true {
        return;
    }
    let tad = player();
    tad.lock_input();
    tad.faces_left = true;
    follow(find("Pond"), true);
    wait(1.2);
    say("Gran", "A hundred days, Tad. A hundred days since the Rainbell rang, and now the pond is dust.");
    follow(tad, false);
    wait(0.6);
    say("Gran", "Five tadpoles have floated off in their bubbles, looking for water.");
    say("Tad", "Then I'll climb the tower and ring it myself!");
    say("Gran", "In that coat? Well, somebody should be dressed for rain. Ask the way in Rushmarket, to the east.");
    me.remember("told", true);
    tad.faces_left = false;
    tad.unlock_input();
}

fn on_talk(me, other) {
    if game.tadpoles >= 3 && me.recall("thanked") != true {
        say("Gran", "{tadpoles} of my little ones, home again! Here, I was saving this heartberry.");
        me.remember("thanked", true);
        game.hearts += 1;
        other.invoke("dress");
        play_sound("assets/sounds/found.ogg");
    } else if !game.has_umbrella {
        say("Gran", "The old bell-ringers kept an umbrella in their shrine, down the well and to the west.");
    } else if !game.has_toes {
        say("Gran", "The ringers' umbrella! That will carry you over the gorge, east of the market.");
    } else if me.recall("thanked") != true {
        say("Gran", "With toes like those you could climb our arch. Find three tadpoles, and I'll have something for you.");
    } else {
        say("Gran", "Up the tower with you. My knees say that it's going to rain.");
    }
}
