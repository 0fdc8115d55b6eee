//! The one summary comment of a pull request, which each run edits in place.

use super::Request;
use super::marker::{self, SummaryState};
use crate::github::{self, Client, Comment, markdown};
use crate::message::{self, Message};
use crate::text::Language;

pub struct Status<'a> {
    client: &'a Client,
    number: u64,
    /// None for a preview.
    comment: Option<github::Result<Comment>>,
    last_run: Option<String>,
}

impl<'a> Status<'a> {
    /// Says that the review has begun.
    pub fn open(request: &Request<'a>, language: Language) -> Self {
        let mut status =
            Self { client: request.client, number: request.number, comment: None, last_run: None };
        if request.mode.posts() {
            let job = request.client.site.job_url().map(message::pull_job_link);
            let parts: Vec<Message> =
                [Some(message::pull_reviewing()), job].into_iter().flatten().collect();
            let text = Message::join(&parts, &Message::verbatim(" "));
            status.comment = Some(status.begin(&body(None, text.text(language))));
        }
        status
    }

    fn begin(&mut self, body: &str) -> github::Result<Comment> {
        let (client, comments) = (self.client, self.client.comments(self.number)?);
        let ours = |comment: &Comment| {
            let (state, _) = markdown::read_marker::<SummaryState>(marker::SUMMARY, &comment.body)?;
            client.is_us(comment.user.as_ref()).then(|| (comment.clone(), state))
        };
        let (comment, state) = match comments.iter().find_map(ours) {
            Some(earlier) => earlier,
            None => {
                // Without GraphQL, an app learns its own name only from what it has just written.
                let new = client.add_comment(self.number, body)?;
                let Some(earlier) = comments.iter().find_map(ours) else { return Ok(new) };
                client.delete(&format!("issues/comments/{}", new.id))?;
                earlier
            }
        };
        self.last_run = state.run;
        self.client.edit_comment(comment.id, body).map(|()| comment)
    }

    /// Writes the result. `run` is its key, if it was complete.
    pub fn close(&self, run: Option<String>, text: &str) -> github::Result<()> {
        let Some(Ok(comment)) = &self.comment else { return Ok(()) };
        match self.client.edit_comment(comment.id, &body(run.clone(), text)) {
            Err(deleted) if deleted.is_not_found() => {
                self.client.add_comment(self.number, &body(run, text)).map(drop)
            }
            result => result,
        }
    }

    pub fn is_open(&self) -> bool {
        matches!(self.comment, Some(Ok(_)))
    }

    pub fn url(&self) -> String {
        let anchor =
            self.comment.iter().flatten().map(|comment| format!("#issuecomment-{}", comment.id));
        self.client.site.web_url(&format!("pull/{}", self.number)) + &anchor.collect::<String>()
    }

    pub fn last_run(&self) -> Option<&String> {
        self.last_run.as_ref()
    }

    /// Why the comment could not be written, if that is for lack of permission.
    pub fn denial(&self) -> Option<Message> {
        self.error().filter(|error| error.is_denied()).cloned().map(Message::from)
    }

    /// Why the comment could not be written, if that is for any other reason.
    pub fn failure(&self) -> Option<Message> {
        self.error().filter(|error| !error.is_denied()).cloned().map(Message::from)
    }

    fn error(&self) -> Option<&github::Error> {
        self.comment.as_ref()?.as_ref().err()
    }
}

fn body(run: Option<String>, text: &str) -> String {
    markdown::marker(marker::SUMMARY, &SummaryState { run }) + text
}
